#include "base/hash.hpp"

#include <fts.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/stat.h>

#include <array>
#include <format>

#include "base/error.hpp"

namespace ship {

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  // The host's openssl.cnf may name providers that the bundled libcrypto cannot load.
  if (OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr) != 1 || !context_ ||
      EVP_DigestInit(context_.get(), EVP_sha256()) != 1) {
    throw Error("cannot initialise OpenSSL's SHA-256; reinstall libcrypto");
  }
}

void Sha256::add(std::string_view bytes) {
  EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size());
}

std::string Sha256::finish() {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  EVP_DigestFinal(context_.get(), digest.data(), nullptr);
  std::string text;
  for (const unsigned char byte : digest) {
    std::format_to(std::back_inserter(text), "{:02x}", byte);
  }
  return text;
}

std::string sha256(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

std::string sha256_of_file(const fs::path& file) { return sha256(MappedFile(file).bytes()); }

std::string sha256_of_tree(const fs::path& folder) {
  std::string listing;
  for (const auto& name : list_files(folder)) {
    const fs::path file = folder / name;
    const auto status = fs::symlink_status(file);
    const bool executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
    listing += std::format(
        "{}{}{} {}\n", name, '\0', executable,
        fs::is_symlink(status) ? fs::read_symlink(file).string() : sha256_of_file(file));
  }
  return sha256(listing);
}

// Any write moves a file's change time, which no program can set.
std::string stamp_of(const std::vector<fs::path>& paths, Links links) {
  Sha256 hash;
  for (std::string path : paths) {
    const std::array<char*, 2> roots{path.data(), nullptr};
    const int options = FTS_NOCHDIR | (links == Links::followed ? FTS_LOGICAL : FTS_PHYSICAL);
    const std::unique_ptr<FTS, int (*)(FTS*)> walk(fts_open(roots.data(), options, nullptr),
                                                   fts_close);
    while (const FTSENT* entry = fts_read(walk.get())) {
      hash.add({entry->fts_path, entry->fts_pathlen + 1U});
      if (entry->fts_info != FTS_NS) {
        hash.add({reinterpret_cast<const char*>(&entry->fts_statp->st_ctim), sizeof(timespec)});
        hash.add({reinterpret_cast<const char*>(&entry->fts_statp->st_ino), sizeof(ino_t)});
      }
    }
  }
  return hash.finish();
}

}  // namespace ship
