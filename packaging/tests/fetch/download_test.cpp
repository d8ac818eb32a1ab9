#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <csignal>
#include <ranges>

#include "base/hash.hpp"
#include "base/process.hpp"
#include "fetch/control.hpp"
#include "fetch/download.hpp"
#include "fetch/mirror.hpp"
#include "fetch/progress.hpp"
#include "mock_archive.hpp"

namespace ship {
namespace {

using Catch::Matchers::ContainsSubstring;
using namespace std::chrono_literals;

struct DownloadFixture : MockArchive {
  DownloadFixture() {
    for (int number = 0; content.size() < 100'000; ++number) {
      content += std::format("{:09}\n", number);
    }
    write_file(mirror / "file", content);
    request = {"file", sha256(content), content.size(), {server.get_url() + "/debian/file"}};
  }

  /// Leaves the first 40,000 bytes of `served_content` in the cache.
  void interrupt_download(const std::string& served_content) {
    write_file(mirror / "file", served_content);
    server.set_behavior({.body_limit = 10'000});
    CHECK_THROWS_WITH(download_file(request), ContainsSubstring("/debian/file: "));
    write_file(mirror / "file", content);
    server.set_behavior({});
    server.take_requests();
  }

  std::string content;
  DownloadRequest request;
};

TEST_CASE_METHOD(DownloadFixture, "a file is downloaded once, and again if it is damaged") {
  const fs::path file = download_file(request);
  CHECK(read_file(download_file(request)) == content);
  CHECK(server.take_requests() == Strings{"/debian/file 0"});
  write_file(file, "damaged");
  CHECK(read_file(download_file(request)) == content);
}

TEST_CASE_METHOD(DownloadFixture,
                 "a file with a wrong hash is refused, and the next URL is tried") {
  const std::string wrong_content = GENERATE(std::string("short"), std::string(200'000, 'x'));
  write_file(mirror / "wrong", wrong_content);
  request.urls = {replace_all(server.get_url(), "//", "//user:secret@") + "/debian/wrong"};
  CHECK_THROWS_WITH(download_file(request), ContainsSubstring("wrong SHA-256") &&
                                                ContainsSubstring(request.sha256) &&
                                                !ContainsSubstring("secret"));
  CHECK(std::ranges::all_of(list_files(cache_folder()),
                            [](const std::string& name) { return name.ends_with(".lock"); }));
  request.urls.push_back(server.get_url() + "/debian/file");
  CHECK(read_file(download_file(request)) == content);
}

TEST_CASE_METHOD(DownloadFixture, "a dropped connection is resumed at once") {
  server.set_behavior({.body_limit = 60'000});
  CHECK(read_file(download_file(request)) == content);
  CHECK(server.take_requests() == Strings{"/debian/file 0", "/debian/file 60000"});
}

TEST_CASE_METHOD(DownloadFixture, "a failed download is resumed by the next call") {
  request.size = GENERATE(0U, 100'000U);
  SECTION("from its last byte") {
    interrupt_download(content);
    CHECK(read_file(download_file(request)) == content);
    CHECK(server.take_requests() == Strings{"/debian/file 40000"});
  }
  SECTION("from the start if the server ignores ranges") {
    interrupt_download(content);
    server.set_behavior({.supports_ranges = false});
    CHECK(read_file(download_file(request)) == content);
  }
  SECTION("from the start if the first bytes were wrong") {
    interrupt_download(std::string(content.size(), 'x'));
    CHECK(read_file(download_file(request)) == content);
    CHECK(server.take_requests() == Strings{"/debian/file 40000", "/debian/file 0"});
  }
}

TEST_CASE_METHOD(DownloadFixture, "a killed Ship resumes its download") {
  const fs::path project = directory.path() / "project";
  write_file(project / "CMakeLists.txt", "");
  write_file(project / "ship.lock",
             std::format("[extra]\nurl = '{}'\nversion = '1'\nsha256 = '{}'\nlicense = 'MIT'\n"
                         "license_files = ['file']\n",
                         request.urls[0], request.sha256));
  server.set_behavior({.body_limit = 65'536, .delay = 2s});
  Process ship({{this_program().replace_filename("ship"), "provide", "--host", "extra", "--project",
                 project, "--binary-dir", project / "build"}},
               Process::Output::captured);
  const auto has_received_bytes = [] {
    return fs::exists(cache_folder()) &&
           std::ranges::any_of(list_files(cache_folder()), [](const std::string& name) {
             return name.ends_with(".segment") && fs::file_size(cache_folder() / name) > 0;
           });
  };
  while (!has_received_bytes()) {
    INFO(ship.errors());
    REQUIRE_FALSE(ship.wait_for(20ms));
  }
  ship.send(SIGKILL);
  ship.wait();
  server.set_behavior({});
  server.take_requests();

  Source source;
  source.name = "extra";
  source.kind = Source::Kind::url;
  source.location = request.urls[0];
  source.version = "1";
  source.sha256 = request.sha256;
  fetch(source);
  CHECK(read_file(list_downloaded_files(source).at(0)) == content);
  const Strings requests = server.take_requests();
  REQUIRE(requests.size() == 1);
  CHECK(requests[0] != "/debian/file 0");
}

TEST_CASE_METHOD(DownloadFixture, "files are downloaded in parallel") {
  std::vector<DownloadRequest> requests(3, request);
  requests[1].name = "second";
  requests[2] = {"absent", sha256(""), 0, {server.get_url() + "/absent"}};
  server.set_behavior({.body_limit = 60'000, .delay = 1s});
  const std::vector<DownloadResult> results = download_files("batch", requests);
  CHECK(server.get_peak_connection_count() > 1);
  CHECK(read_file(results[0].value()) == content);
  CHECK(read_file(results[1].value()) == content);
  CHECK_FALSE(results[2].has_value());
}

TEST_CASE_METHOD(DownloadFixture, "a server that times out is not asked again") {
  HttpServer stalled_server(mirror);
  stalled_server.set_behavior({.body_limit = 0, .delay = 4s});
  request.urls = {stalled_server.get_url() + "/file"};
  request.inactivity_timeout = 2s;
  CHECK_THROWS_WITH(download_file(request), ContainsSubstring("no data for 2s"));
  stalled_server.take_requests();
  request.urls.push_back(server.get_url() + "/debian/file");
  request.inactivity_timeout = 60s;
  CHECK(read_file(download_file(request)) == content);
  CHECK(stalled_server.take_requests().empty());
}

TEST_CASE("progress in a log is whole lines with no escape sequences") {
  const std::string log = capture_stderr([] {
    DownloadProgress progress("tools", 4'000'000);
    progress.set_received_size("first", 1'000'000);
    std::this_thread::sleep_for(3s);
    progress.set_received_size("second", 1'000'000);
    progress.set_received_size("second", 3'000'000);
  });
  CHECK(log == "  tools: 2.0 MB of 4.0 MB (50%)\n  tools: 4.0 MB of 4.0 MB (100%)\n");
}

TEST_CASE("the mirror and the proxy come from apt's files") {
  const ScopedVariable unset_mirror("SHIP_MIRROR", std::nullopt);
  const ScratchFolder temporary;
  const fs::path& apt = temporary.path();
  const std::string default_mirror = get_debian_mirror(apt / "absent");
  CHECK_THAT(default_mirror, Catch::Matchers::EndsWith(".debian.org/debian"));

  write_file(apt / "sources.list", "deb http://ubuntu.example/ubuntu noble main\n");
  write_file(apt / "sources.list.d/a.list",
             "deb https://vendor.example/linux/debian bookworm main\n"
             "deb https://browser.example/deb/ stable main\n"
             "# deb http://comment.example/debian trixie main\n");
  CHECK(get_debian_mirror(apt) == default_mirror);

  write_file(apt / "mirrors", "# Comment\nhttp://listed.example/pub/debian\tpriority:1\n");
  write_file(apt / "sources.list.d/debian.sources",
             std::format("URIs: http://off.example/debian\nSuites: trixie\nComponents: main\n"
                         "Enabled: no\n\nURIs: mirror+file:{}\n# Comment\n"
                         "Suites: trixie-updates\n trixie\nComponents: contrib main\n",
                         (apt / "mirrors").string()));
  CHECK(get_debian_mirror(apt) == "http://listed.example/pub/debian");

  write_file(apt / "sources.list", "deb [arch=amd64] http://first.example/debian/ sid main\r\n");
  CHECK(get_debian_mirror(apt) == "http://first.example/debian");

  write_file(apt / "apt.conf.d/proxy", "Acquire::http::Proxy \"http://proxy.example:3142\";\n");
  CHECK(get_apt_proxy("http", apt) == "http://proxy.example:3142");
  CHECK(get_apt_proxy("https", apt).empty());

  const ScopedVariable invalid_mirror("SHIP_MIRROR", "mirror.example");
  CHECK_THROWS_WITH(get_debian_mirror(apt), ContainsSubstring("is not a URL"));
}

TEST_CASE("Debian versions sort as in dpkg") {
  const Strings ascending{"1.0~~",    "1.0~rc1", "1.0",    "1.0-1~deb13u1", "1.0-1",
                          "1.0-1+b1", "1.0-2",   "1.0-10", "1.0a",          "1.0+dfsg",
                          "1.0.1",    "1.10",    "1:0.1"};
  for (const auto& [lower, higher] : ascending | std::views::pairwise) {
    CAPTURE(lower, higher);
    CHECK(std::is_lt(compare_debian_versions(lower, higher)));
    CHECK(std::is_gt(compare_debian_versions(higher, lower)));
  }
  CHECK(std::is_eq(compare_debian_versions("0:1.01-0", "1.1")));
}

}  // namespace
}  // namespace ship
