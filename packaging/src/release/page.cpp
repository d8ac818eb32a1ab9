#include "release/page.hpp"

#include <format>

#include <openssl/evp.h>

#include "base/target.hpp"

namespace ship {
namespace {

std::string base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string readable_size(std::uint64_t bytes) {
  const double kilobytes = static_cast<double>(bytes) / 1000;
  return kilobytes < 1000 ? std::format("{:.0f} kB", kilobytes)
                          : std::format("{:.1f} MB", kilobytes / 1000);
}

std::string card(const Product& product) {
  const ArchiveRecord& record = product.record;
  const Target target = target_named(record.target);
  const std::string heading = std::format("{}, {}-bit{}", target.is_linux() ? "Linux" : "Windows",
                                          target.bits, record.embedded ? ", as one file" : "");
  const auto screenshot = product.files.find(product.evidence() + product.report.screenshot);
  const int not_run = product.report.count(Status::not_run);
  return fill_template(
      read_file(share_folder() / "templates/card.html"),
      {{"heading", heading},
       {"picture",
        screenshot == product.files.end()
            ? ""
            : std::format(R"(<img alt="This archive, running{}" src="data:image/png;base64,{}">)",
                          target.is_linux() ? "" : " under Wine",
                          base64(MappedFile(screenshot->second).bytes()))},
       {"archive", html_escaped(record.archive)},
       {"size", readable_size(record.size)},
       {"requirements", html_escaped(record.requirements)},
       {"checks", std::format("{} checks passed{}{}", product.report.count(Status::passed),
                              not_run == 0 ? "" : std::format(", {} not run", not_run),
                              target.is_linux() || not_run != 0 ? "" : "; run under Wine")},
       {"sha256", html_escaped(record.files.at(record.archive))}});
}

}  // namespace

std::string html_escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    result += std::string_view("&<>\"'").contains(c) ? std::format("&#{};", static_cast<int>(c))
                                                     : std::string(1, c);
  }
  return result;
}

std::string download_page(const Dist& dist, bool is_signed) {
  std::string cards;
  for (const Product& product : dist.products) {
    cards += card(product);
  }
  const ArchiveRecord& game = dist.products.at(0).record;
  const std::string origin =
      dist.record.commit.empty()
          ? ""
          : std::format("Built from commit {}{}{}.", dist.record.commit.substr(0, 12),
                        dist.record.tagged ? "" : ", untagged",
                        dist.record.dirty ? ", with local changes" : "");
  return fill_template(
      read_file(share_folder() / "templates/page.html"),
      {{"title", html_escaped(game.title)},
       {"version", html_escaped(game.version)},
       {"description", html_escaped(game.description)},
       {"cards", cards},
       {"signature", is_signed ? R"( (<a href="SHA256SUMS.minisig">signature</a>))" : ""},
       {"origin", html_escaped(origin)}});
}

}  // namespace ship
