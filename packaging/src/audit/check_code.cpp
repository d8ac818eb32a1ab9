#include <Zydis/Decoder.h>
#include <Zydis/Mnemonic.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <format>
#include <ranges>
#include <set>

#include "audit/checks.hpp"

namespace ship {
namespace {

bool is_in_embedded_data(const Subject& subject, const Item& item, std::uint64_t offset) {
  return subject.manifest && item.path == subject.manifest->program &&
         std::ranges::any_of(subject.manifest->embedded_files | std::views::values,
                             [&](const EmbeddedRecord& record) {
                               return offset >= record.offset &&
                                      offset - record.offset < record.size;
                             });
}

bool is_path_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
         std::string_view("._-/\\%})").contains(c);
}

bool starts_on_a_drive(std::string_view text) {
  return text.size() > 2 && std::isupper(static_cast<unsigned char>(text[0])) != 0 &&
         text[1] == ':' && (text[2] == '\\' || text[2] == '/');
}

/// The build path that starts at `at`, or nothing.
std::string_view build_path_at(std::string_view bytes, std::size_t at, const Policy& policy) {
  constexpr std::size_t longest_path = 1024;
  const auto text = bytes.substr(at, longest_path);
  const auto starts_in = [&](const std::string& folder) { return text.starts_with(folder); };
  if (is_path_character(bytes[at - 1]) ||
      !(starts_on_a_drive(text) || std::ranges::any_of(policy.build_folders, starts_in))) {
    return {};
  }
  const std::string_view path(text.begin(), std::find_if(text.begin() + 2, text.end(), [](char c) {
                                return static_cast<unsigned char>(c) < ' ' || c == ':' || c == '"';
                              }));
  // Machine code can look like a drive and a few letters, but not like two folders as well.
  const bool has_folders = !starts_on_a_drive(path) || split(path, "/\\").size() > 2;
  return has_folders && policy.build_paths.match(lower_case(path)) ? path : "";
}

Strings build_paths_in(const Subject& subject, const Item& item) {
  const std::string_view bytes = item.bytes;
  std::set<std::string> paths;
  // A path has a slash first, or a colon second. None can start within the file's magic number.
  for (const auto& [sign, place] : {std::pair{'/', 0U}, {':', 1U}}) {
    for (auto at = bytes.find(sign, 2); at != std::string_view::npos;
         at = bytes.find(sign, at + 1)) {
      const auto path = build_path_at(bytes, at - place, subject.policy);
      if (!path.empty() && !is_in_embedded_data(subject, item, at)) {
        paths.emplace(path);
      }
    }
  }
  return {paths.begin(), paths.end()};
}

bool shows(const Item& item, const Strings& markers) {
  const auto holds = [&](std::string_view text) {
    return memmem(item.bytes.data(), item.bytes.size(), text.data(), text.size()) != nullptr;
  };
  const auto is_evidence = [&](std::string_view m) { return !m.starts_with('!') && holds(m); };
  const auto is_stub = [&](std::string_view m) { return m.starts_with('!') && holds(m.substr(1)); };
  return std::ranges::any_of(markers, is_evidence) && std::ranges::none_of(markers, is_stub);
}

bool any_binary_shows(const Subject& subject, const Strings& markers) {
  return std::ranges::any_of(subject.binaries,
                             [&](const Item* item) { return shows(*item, markers); });
}

bool is_beyond_sse2(const ZydisDecodedInstruction& instruction) {
  switch (instruction.meta.isa_ext) {
    case ZYDIS_ISA_EXT_SSE3:
    case ZYDIS_ISA_EXT_SSSE3:
    case ZYDIS_ISA_EXT_SSE4:
    case ZYDIS_ISA_EXT_SSE4A:
    case ZYDIS_ISA_EXT_AES:
    case ZYDIS_ISA_EXT_PCLMULQDQ:
    case ZYDIS_ISA_EXT_MOVBE:
    case ZYDIS_ISA_EXT_LZCNT:
      return true;
    default:  // AVX, FMA, BMI and AVX-512.
      return instruction.encoding == ZYDIS_INSTRUCTION_ENCODING_VEX ||
             instruction.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX;
  }
}

struct InstructionsSeen {
  bool cpuid = false;
  std::set<ZydisMnemonic> beyond_sse2;
};

InstructionsSeen decode_code(const Item& item) {
  // Code sections hold some tables too. What follows bytes that do not decode is taken for one.
  constexpr std::size_t distrusted_bytes = 4096;
  const bool wide = item.binary->target->bits == 64;
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, wide ? ZYDIS_MACHINE_MODE_LONG_64 : ZYDIS_MACHINE_MODE_LEGACY_32,
                   wide ? ZYDIS_STACK_WIDTH_64 : ZYDIS_STACK_WIDTH_32);
  ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
  InstructionsSeen seen;
  std::size_t at = 0;
  for (const Extent& code : item.binary->code) {
    const std::size_t end = code.offset + code.size;
    std::size_t trusted_from = 0;
    for (at = std::max(at, code.offset); at < end;) {
      ZydisDecodedInstruction instruction;
      if (ZydisDecoderDecodeInstruction(&decoder, nullptr, &item.bytes[at], end - at,
                                        &instruction) != ZYAN_STATUS_SUCCESS) {
        trusted_from = ++at + distrusted_bytes;
        continue;
      }
      seen.cpuid |= instruction.mnemonic == ZYDIS_MNEMONIC_CPUID;
      if (at >= trusted_from && is_beyond_sse2(instruction)) {
        seen.beyond_sse2.insert(instruction.mnemonic);
      }
      at += instruction.length;
    }
  }
  return seen;
}

/// The instructions beyond SSE2 that nothing in the file can be guarding.
Strings unguarded_instructions(const Item& item, const Policy& policy) {
  const InstructionsSeen seen = decode_code(item);
  const bool can_ask =
      seen.cpuid || std::ranges::any_of(item.binary->imports, [&](const Import& import) {
        return policy.processor_queries.match(import.name);
      });
  // fisttp has no intrinsic, so it comes from -msse3, except in Microsoft's run-time library.
  const bool by_microsoft = std::string_view(item.bytes).substr(0, 1024).contains("Rich");
  Strings names;
  for (const ZydisMnemonic mnemonic : seen.beyond_sse2) {
    if (!can_ask || (mnemonic == ZYDIS_MNEMONIC_FISTTP && !by_microsoft)) {
      names.emplace_back(ZydisMnemonicGetString(mnemonic));
    }
  }
  return names;
}

}  // namespace

Verdict check_build_paths(const Subject& subject) {
  Verdict verdict;
  for (const Item* item : subject.binaries) {
    if (const Strings paths = build_paths_in(subject, *item); !paths.empty()) {
      verdict.add(item->path, std::format("it holds the build path {}", first_few(paths)),
                  "strip it, compile with -ffile-prefix-map, and find data beside the program");
    }
  }
  return verdict;
}

Verdict check_hardening(const Subject& subject) {
  Verdict verdict;
  for (const Item* item : subject.binaries) {
    if (item->binary->executable_stack) {
      verdict.add(item->path, "it asks for an executable stack, which new glibc refuses in dlopen",
                  "link it with -Wl,-z,noexecstack");
    }
    if (!subject.target->is_linux() && !item->binary->aslr) {
      verdict.add(item->path, "ASLR is off", "link it with -Wl,--dynamicbase, and keep .reloc");
    }
    if (!subject.target->is_linux() && !item->binary->dep) {
      verdict.add(item->path, "DEP is off", "link it with -Wl,--nxcompat");
    }
  }
  return verdict;
}

Verdict check_features(const Subject& subject) {
  const Policy& policy = subject.policy;
  if (!subject.manifest && !any_binary_shows(subject, policy.sdl_markers)) {
    return {.detail = subject.why_no_manifest() + ", and no SDL2", .ran = false};
  }
  const Strings& wanted = subject.manifest ? subject.manifest->features : policy.expected_back_ends;
  Verdict verdict{subject.manifest ? std::format("the manifest lists {}", wanted.size())
                                   : "back ends only, as " + subject.why_no_manifest()};
  const auto sdl = std::ranges::find_if(
      subject.binaries, [&](const Item* item) { return shows(*item, policy.sdl_markers); });
  for (const std::string& feature : wanted) {
    const auto markers = policy.feature_markers.find(feature);
    if (markers == policy.feature_markers.end()) {
      verdict.add(std::string(manifest_file_name),
                  std::format("it lists {}, which Ship cannot recognise on this target", feature),
                  "correct the name, or add its strings to policy/features.toml");
    } else if (!any_binary_shows(subject, markers->second)) {
      const bool in_sdl = feature.starts_with("sdl2:") && sdl != subject.binaries.end();
      verdict.add(in_sdl ? (*sdl)->path : ".", std::format("{} is not built in", feature),
                  "rebuild the library with it on, and with its headers for this target at hand");
    }
  }
  return verdict;
}

Verdict check_instructions(const Subject& subject) {
  Verdict verdict{"guards in a file that asks the processor are not followed"};
  const std::string remedy =
      "compile it with -march=x86-64 or -march=pentium4, and no -msse3 or later";
  for (const Item* item : subject.binaries) {
    if (item->binary->x86_level > 1) {
      verdict.add(item->path,
                  std::format("it is marked as needing x86-64-v{}", item->binary->x86_level),
                  remedy);
    } else if (const Strings names = unguarded_instructions(*item, subject.policy);
               !names.empty()) {
      verdict.add(item->path,
                  std::format("it uses {} without asking what the processor has", first_few(names)),
                  remedy);
    }
  }
  return verdict;
}

}  // namespace ship
