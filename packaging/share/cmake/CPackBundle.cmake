# CPack's install step: the game's install rules, then its libraries, licences and manifest.
execute_process(COMMAND ${CPACK_SHIP_HOOK} bundle --folder "${CPACK_TEMPORARY_DIRECTORY}"
                COMMAND_ERROR_IS_FATAL ANY)
