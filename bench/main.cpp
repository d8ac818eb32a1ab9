// Measures each row beside its baseline. docs/performance.md says what the rows are.
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <format>
#include <print>
#include <ranges>

#include "base/error.hpp"
#include "embed.hpp"
#include "examples.hpp"
#include "large_game.hpp"
#include "playing.hpp"
#include "release/host.hpp"
#include "releases.hpp"
#include "session.hpp"

namespace ship::bench {
namespace {

struct Row {
  std::string name;
  std::string unit;
  std::optional<double> goal;
  std::function<Comparison()> measure;
};

class Bench {
 public:
  int repeats = 3;

  std::vector<Row> rows() {
    return {
        {"cold-release", "s", 2, [this] { return releases().cold(repeats); }},
        {"noop-release", "s", 10, [this] { return releases().unchanged(quick_repeats()); }},
        {"verify", "s", 3, [this] { return releases().verification(std::max(repeats, 3)); }},
        {"size-libraries", "bytes", 2, [this] { return releases().library_sizes(); }},
        {"size-embedded", "bytes", 1, [this] { return releases().embedded_size(); }},
        {"edit-release", "s", 2, [this] { return releases().after_an_edit(quick_repeats()); }},
        {"embed", "s", 100, [this] { return embedding(folder_.path(), quick_repeats()); }},
        {"embed-scale", "s/MiB", 1,
         [this] { return embedding_at_scale(folder_.path(), quick_repeats()); }},
        {"frame-wide", "ms", 4, [this] { return playing().wide_frame(quick_repeats()); }},
        {"frame-scale", "ms", 1, [this] { return playing().frame_at_scale(quick_repeats()); }},
        {"tick-scale", "ms", 1, [this] { return playing().tick_at_scale(quick_repeats()); }},
    };
  }

  std::vector<Row> more_rows() {
    const auto timed = [this](const char* name, const char* kind, const char* level) {
      return Row{name, "ms", {}, [this, kind, level] {
                   return playing().figure(kind, level, quick_repeats());
                 }};
    };
    const auto large_load = [this](const std::string& level) {
      return playing().figure("load", level, quick_repeats());
    };
    std::vector<Row> rows{
        {"first-frame", "ms", {}, [this] { return made(session_).first_frame(quick_repeats()); }},
        {"idle-menu", "%", {}, [this] { return made(session_).pause_load(quick_repeats()); }},
        {"idle-title", "%", {}, [this] { return made(session_).title_load(quick_repeats()); }},
        {"peak-memory", "MB", {}, [this] { return made(session_).peak_memory(); }},
        timed("frame", "frame", "fortress"),
        timed("tick", "tick", "fortress"),
        timed("load-classic", "load", "meadow"),
        timed("load-text", "load", "springs"),
        timed("load-tmx", "load", "fortress"),
        timed("load-tmj", "load", "hollow"),
        {"load-classic-large",
         "ms",
         {},
         [=, this] { return large_load(playing().classic_map(2000, 2000)); }},
        {"load-text-large",
         "ms",
         {},
         [=, this] { return large_load(playing().text_folder(2000, 2000)); }},
        {"large-release", "s", {}, [this] { return made(large_).first_release(repeats); }},
        {"large-edit", "s", {}, [this] { return made(large_).after_an_edit(repeats); }},
        {"large-audit", "s", {}, [this] { return made(large_).audit(repeats); }},
        {"hello-cold", "s", {}, [this] { return made(examples_).first_game(repeats); }}};
    for (const std::string name : {"ri-li", "flare"}) {
      rows.push_back(
          {name + "-cold", "s", {}, [=, this] { return made(examples_).cold(name, repeats); }});
      rows.push_back({name + "-edit", "s", {}, [=, this] {
                        return made(examples_).after_an_edit(name, quick_repeats());
                      }});
    }
    return rows;
  }

 private:
  int quick_repeats() const { return std::max(repeats, 5); }

  /// Each is slow to set up, so only when a row needs it.
  template <typename Fixture>
  Fixture& made(std::optional<Fixture>& fixture) {
    return fixture ? *fixture : fixture.emplace(folder_.path());
  }
  Releases& releases() { return made(releases_); }
  Playing& playing() { return made(playing_); }

  ScratchFolder folder_{source_folder() / "build"};
  std::optional<Releases> releases_;
  std::optional<Playing> playing_;
  std::optional<PlayerSession> session_;
  std::optional<LargeGame> large_;
  std::optional<Examples> examples_;
};

std::string figure(const Samples& samples, const std::string& unit) {
  if (unit == "bytes") {
    return with_commas(static_cast<std::uint64_t>(samples.median())) + " bytes";
  }
  return std::format("{:.4g} {} (spread {:.2g})", samples.median(), unit, samples.spread());
}

std::string as_text(const Row& row, const Comparison& result) {
  std::string text = std::format("{:<18} {:<28}", row.name, figure(result.ours, row.unit));
  if (!result.baseline.values.empty()) {
    text +=
        std::format(" against {:<28} {:6.2f}x", figure(result.baseline, row.unit), result.ratio());
  }
  return row.goal ? std::format("{}, goal {}x", text, *row.goal) : std::string(trim(text));
}

nlohmann::ordered_json as_json(const Row& row, const Comparison& result) {
  using Json = nlohmann::ordered_json;
  const bool compared = !result.baseline.values.empty();
  return {{"name", row.name},
          {"ours", result.ours.median()},
          {"baseline", compared ? Json(result.baseline.median()) : Json()},
          {"unit", row.unit},
          {"ratio", compared ? Json(result.ratio()) : Json()},
          {"goal", row.goal ? Json(*row.goal) : Json()},
          {"ours_samples", result.ours.values},
          {"baseline_samples", result.baseline.values}};
}

int run_bench(int count, char** words) {
  Bench bench;
  std::vector<Row> rows = bench.rows();
  const auto usual_rows = std::ssize(rows);
  rows.append_range(bench.more_rows());
  const auto known = rows | std::views::transform(&Row::name) | std::ranges::to<Strings>();

  Strings names;
  bool wants_json = false;
  bool wants_more = false;
  CLI::App app("Measures Ship and Cliffhop beside their baselines. Keep the machine quiet.",
               "bench");
  app.add_option("NAME", names, "The rows to measure; by default, those of the headline table")
      ->check(CLI::IsMember(known));
  app.add_flag("--more", wants_more,
               "Measure the other rows: playing, a 1 GB game and the examples");
  app.add_flag("--json", wants_json, "Print a list of {name, ours, baseline, unit, ratio, ...}");
  app.add_option("--repeats", bench.repeats,
                 "How often to time each row; quick ones at least 5 times")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  require_packages({"git", "xxd"}, false);

  if (wants_more) {
    names.insert(names.end(), known.begin() + usual_rows, known.end());
  } else if (names.empty()) {
    names.assign(known.begin(), known.begin() + usual_rows);
  }

  auto results = nlohmann::ordered_json::array();
  for (const Row& row : rows) {
    if (std::ranges::contains(names, row.name)) {
      const Comparison result = row.measure();
      std::print(wants_json ? stderr : stdout, "{}\n", as_text(row, result));
      std::fflush(stdout);
      results.push_back(as_json(row, result));
    }
  }
  if (wants_json) {
    std::println("{}", results.dump(2));
  }
  return 0;
}

}  // namespace
}  // namespace ship::bench

int main(int count, char** words) {
  try {
    return ship::bench::run_bench(count, words);
  } catch (const std::exception& error) {
    std::println(stderr, "error: {}", ship::printable(error.what()));
    return 1;
  }
}
