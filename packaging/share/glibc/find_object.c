/* How libgcc finds the unwind tables for an address (glibc 2.35). */
#include <dlfcn.h>
#include <link.h>
#include <stddef.h>

struct Search {
  ElfW(Addr) address;
  struct dl_find_object* result;
};

static int visit(struct dl_phdr_info* object, __attribute__((unused)) size_t size, void* data) {
  const struct Search* search = data;
  struct dl_find_object found = {0};
  for (int i = 0; i < object->dlpi_phnum; ++i) {
    const ElfW(Phdr)* segment = &object->dlpi_phdr[i];
    const ElfW(Addr) start = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && search->address - start < segment->p_memsz) {
      found.dlfo_map_start = (void*)start;
      found.dlfo_map_end = (void*)(start + segment->p_memsz);
    } else if (segment->p_type == PT_GNU_EH_FRAME) {
      found.dlfo_eh_frame = (void*)start;
    }
#if DLFO_STRUCT_HAS_EH_DBASE
    if (segment->p_type == PT_DYNAMIC) {
      for (const ElfW(Dyn)* entry = (void*)start; entry->d_tag != DT_NULL; ++entry) {
        if (entry->d_tag == DT_PLTGOT) {
          found.dlfo_eh_dbase = (void*)entry->d_un.d_ptr;
        }
      }
    }
#endif
  }
  *search->result = found;
  return found.dlfo_map_end != NULL;
}

int _dl_find_object(void* address, struct dl_find_object* result) {
  struct Search search = {(ElfW(Addr))address, result};
  return dl_iterate_phdr(visit, &search) ? 0 : -1;
}
