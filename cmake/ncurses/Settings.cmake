# What `configure --enable-widec` finds on glibc, as far as the modules below ask.

# For the header templates.
file(STRINGS "${SOURCE}/VERSION" release)
string(REGEX MATCH "([0-9]+)\\.([0-9]+)\t([0-9]+)" release "${release}")
foreach(setting IN ITEMS
    NCURSES_MAJOR=${CMAKE_MATCH_1} NCURSES_MINOR=${CMAKE_MATCH_2} NCURSES_PATCH=${CMAKE_MATCH_3}
    GENERATED_EXT_FUNCS=generated NCURSES_CCHARW_MAX=5 NCURSES_CH_T=cchar_t NCURSES_CONST=const
    NCURSES_INLINE=inline NCURSES_MOUSE_VERSION=2 NCURSES_OSPEED=short NCURSES_SBOOL=char
    NCURSES_SIZE_T=short NCURSES_TPARM_ARG=intptr_t NCURSES_WRAP_PREFIX=_nc_
    "USE_CXX_BOOL=defined(__cplusplus)" cf_cv_1UL=1U "cf_cv_type_of_bool=unsigned char"
    cf_cv_typeof_chtype=uint32_t cf_cv_typeof_mmask_t=uint32_t)
  string(REPLACE "=" ";" setting "${setting}")
  set(${setting})
endforeach()
foreach(name IN ITEMS
    HAVE_STDINT_H HAVE_TCGETATTR HAVE_TERMIOS_H HAVE_VSSCANF NCURSES_EXT_COLORS NCURSES_EXT_FUNCS
    NCURSES_INTEROP_FUNCS NCURSES_OK_WCHAR_T NCURSES_OPAQUE NCURSES_OPAQUE_FORM NCURSES_OPAQUE_MENU
    NCURSES_OPAQUE_PANEL NCURSES_SP_FUNCS NCURSES_TPARM_VARARGS NCURSES_USE_DATABASE
    NCURSES_WATTR_MACROS NCURSES_WCWIDTH_GRAPHICS NCURSES_XNAMES NEED_WCHAR_H cf_cv_enable_lp64
    cf_cv_enable_sigwinch cf_cv_header_stdbool_h)
  set(${name} 1)
endforeach()
foreach(name IN ITEMS
    BROKEN_LINKER EXP_WIN32_DRIVER HAVE_STDNORETURN_H HAVE_TERMIO_H NCURSES_LIBUTF8
    NCURSES_USE_TERMCAP NCURSES_WCHAR_T NCURSES_WINT_T cf_cv_cc_bool_type
    cf_cv_enable_reentrant)
  set(${name} 0)
endforeach()

# For ncurses_cfg.h. What is not named is off.
set(DEFS [[
#define TERMINFO "/usr/share/terminfo"
#define TERMINFO_DIRS "/etc/terminfo:/lib/terminfo:/usr/share/terminfo"
#define NCURSES_PATHSEP ':'
#define NCURSES_WRAP_PREFIX "_nc_"
#define SIG_ATOMIC_T volatile sig_atomic_t
#define SIZEOF_WCHAR_T 4
#define GCC_UNUSED __attribute__((unused))
#define GCC_NORETURN __attribute__((noreturn))
]])
foreach(name IN ITEMS
    DECL_ENVIRON HAVE_BIG_CORE HAVE_BTOWC HAVE_CC_T HAVE_CLOCK_GETTIME HAVE_CONSISTENT_MB_LEN_MAX
    HAVE_ENVIRON HAVE_FCNTL_H HAVE_FPATHCONF HAVE_GETEGID HAVE_GETEUID HAVE_GETUID HAVE_ISASCII
    HAVE_ALLOC_PAIR HAVE_ASSUME_DEFAULT_COLORS HAVE_INIT_EXTENDED_COLOR
    HAVE_LANGINFO_CODESET HAVE_LIMITS_H HAVE_LOCALE_H HAVE_LONG_FILE_NAMES HAVE_MBLEN HAVE_MBRLEN
    HAVE_MBRTOWC HAVE_MBSTOWCS HAVE_MBTOWC HAVE_NANOSLEEP HAVE_POLL HAVE_POLL_H HAVE_PUTWC
    HAVE_RESIZETERM HAVE_SETENV HAVE_SIGACTION HAVE_SIGSET_T HAVE_SIZECHANGE HAVE_SNPRINTF
    HAVE_SPEED_T HAVE_STRDUP HAVE_STRSTR HAVE_SYS_IOCTL_H HAVE_SYS_PARAM_H HAVE_SYS_TIME_H
    HAVE_SYS_TIME_SELECT HAVE_SYS_TYPES_H HAVE_TCFLAG_T HAVE_TCGETATTR HAVE_TCGETPGRP HAVE_TERMIOS_H
    HAVE_TSEARCH HAVE_UNISTD_H HAVE_USE_DEFAULT_COLORS HAVE_VA_COPY HAVE_VSNPRINTF HAVE_WCHAR_H
    HAVE_WCTOB HAVE_WCTOMB HAVE_WCTYPE_H HAVE_WMEMCHR HAVE_WORKING_POLL HAVE_WRESIZE
    MIXEDCASE_FILENAMES NCURSES_EXT_COLORS NCURSES_EXT_FUNCS NCURSES_NO_PADDING
    NCURSES_OSPEED_COMPAT NCURSES_SP_FUNCS NCURSES_WIDECHAR NCURSES_XNAMES NEED_WCHAR_H
    PURE_TERMINFO SIZEOF_BOOL SIZEOF_SIGNED_CHAR STDC_HEADERS TIME_WITH_SYS_TIME USE_ASSUMED_COLOR
    USE_HASHMAP USE_HOME_TERMINFO USE_ROOT_ACCESS USE_ROOT_ENVIRON USE_SIGWINCH USE_WIDEC_SUPPORT)
  string(APPEND DEFS "#define ${name} 1\n")
endforeach()

# Those that the linker takes for src/terminal. A call that needs another is a link error.
set(modules
    base/key_defined base/lib_addch base/lib_addstr base/lib_clearok
    base/lib_clreol base/lib_color base/lib_endwin base/lib_erase base/lib_getch base/lib_hline
    base/lib_leaveok base/lib_move base/lib_newterm base/lib_newwin base/lib_pad base/lib_printw
    base/lib_refresh base/lib_scroll base/lib_set_term base/lib_slk base/lib_slkclear
    base/lib_slkrefr base/lib_slktouch base/lib_touch base/lib_ungetch base/lib_window
    base/new_pair base/resizeterm base/safe_sprintf base/wresize tinfo/access tinfo/add_tries
    tinfo/alloc_ttype tinfo/comp_error tinfo/comp_hash tinfo/db_iterator tinfo/doalloc
    tinfo/entries tinfo/free_ttype tinfo/getenv_num tinfo/home_terminfo tinfo/init_keytry
    tinfo/lib_acs tinfo/lib_baudrate tinfo/lib_cur_term tinfo/lib_data tinfo/lib_has_cap
    tinfo/lib_kernel tinfo/lib_napms tinfo/lib_options tinfo/lib_raw tinfo/lib_setup tinfo/lib_ti
    tinfo/lib_tparm tinfo/lib_tputs tinfo/lib_ttyflags tinfo/name_match tinfo/read_entry
    tinfo/strings tty/hardscroll tty/hashmap tty/lib_mvcur tty/lib_tstp tty/lib_vidattr
    tty/tty_update widechar/charable widechar/lib_add_wch widechar/lib_cchar widechar/lib_vid_attr
    widechar/lib_wacs widechar/lib_wunctrl)
