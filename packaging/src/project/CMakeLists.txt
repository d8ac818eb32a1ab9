ship_library(project SOURCES project.cpp recipe.cpp
             USES ship_fetch ship_audit ship_prove)
