# CPack's packaging step. What its own TGZ and ZIP generators write varies with the user, umask and
# time zone, and they do not notice a full disk.
execute_process(COMMAND ${CPACK_SHIP_HOOK} pack --folder "${CPACK_TEMPORARY_DIRECTORY}"
                        --archive "${CPACK_PACKAGE_DIRECTORY}/${CPACK_SHIP_ARCHIVE}"
                        ${CPACK_SHIP_PACK_OPTIONS}
                COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Packed ${CPACK_PACKAGE_DIRECTORY}/${CPACK_SHIP_ARCHIVE}")
