/* From glibc 2.38 on, the headers (and so Debian 13's libstdc++) call these in place of the plain
   names. They differ only in reading "0b" as a prefix. A jump passes any arguments on. */
.macro forward name, older
  .section .text.__isoc23_\name, "ax", @progbits
  .globl __isoc23_\name
  .hidden __isoc23_\name
  .type __isoc23_\name, @function
__isoc23_\name:
#ifdef __x86_64__
  jmp *\older@GOTPCREL(%rip)
#else
  call 1f
1:
  pop %ecx
  add $_GLOBAL_OFFSET_TABLE_ + (. - 1b), %ecx
  jmp *\older@GOT(%ecx)
#endif
.endm

.irp name, strtol, strtoul, strtoll, strtoull, strtoimax, strtoumax, strtol_l, strtoul_l, \
  strtoll_l, strtoull_l, wcstol, wcstoul, wcstoll, wcstoull, wcstoimax, wcstoumax
  forward \name, \name
.endr
.irp name, scanf, fscanf, sscanf, vscanf, vfscanf, vsscanf, wscanf, fwscanf, swscanf, vswscanf
  forward \name, __isoc99_\name
.endr

.section .note.GNU-stack, "", @progbits
