# Copies PROGRAMS and SCRIPT into KIT, with the libraries that a bare system lacks.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAMS} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|pthread|gcc_s|stdc\\+\\+)\\.so)")
file(REMOVE_RECURSE ${KIT})
file(COPY ${PROGRAMS} ${SCRIPT} DESTINATION ${KIT})
file(COPY ${libraries} DESTINATION ${KIT}/lib FOLLOW_SYMLINK_CHAIN)
