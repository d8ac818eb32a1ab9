#include "drawings.hpp"

#include "base/error.hpp"
#include "base/files.hpp"

namespace art {
namespace {

std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  while (!cliffhop::trim(line).empty()) {
    words.emplace_back(cliffhop::take_word(line));
  }
  return words;
}

}  // namespace

Drawings::Drawings(const std::string& folder) {
  for (const char* const name : {"palette", "pieces", "things", "hero", "interface"}) {
    read(cliffhop::join(folder, "/", name, ".txt"));
  }
}

void Drawings::read(const std::string& path) {
  const std::string text = cliffhop::DiskFiles().read_text(path);
  Drawing* drawing = nullptr;
  for (cliffhop::Lines lines(text); const auto line = lines.next();) {
    const cliffhop::Place place{path, lines.number()};
    const auto words = words_of(line->substr(0, line->find("//")));
    if (words.empty()) {
      continue;
    }
    if (words[0] == "colour" && words.size() == 3) {
      palette_[words[1][0]] = static_cast<Colour>(std::stoul(words[2], nullptr, 16));
    } else if (words[0] == "=" && words.size() > 1) {
      drawing = &drawings_[words[1]];
      drawing->outlined = words.back() == "outlined";
    } else if (drawing == nullptr ||
               (!drawing->frames.empty() && drawing->frames.size() != words.size())) {
      place.fail("this row belongs to no drawing. Give it as many frames as the row above.");
    } else {
      drawing->frames.resize(words.size());
      for (std::size_t frame = 0; frame < words.size(); ++frame) {
        drawing->frames[frame].push_back(words[frame]);
        if (words[frame].size() != drawing->frames[0][0].size()) {
          place.fail("frame ", frame + 1, " is ", words[frame].size(), " letters wide. Make it ",
                     drawing->frames[0][0].size(), ".");
        }
      }
    }
  }
}

const Drawings::Drawing& Drawings::find(std::string_view name) const {
  const auto found = drawings_.find(name);
  if (found == drawings_.end()) {
    throw cliffhop::Error(cliffhop::join("no drawing is named ", name, ". Add it."));
  }
  return found->second;
}

int Drawings::frames(std::string_view name) const {
  return static_cast<int>(find(name).frames.size());
}

Picture Drawings::get(std::string_view name, int frame, const Swatches& swatches) const {
  const Drawing& drawing = find(name);
  const auto& rows = drawing.frames.at(static_cast<std::size_t>(frame));
  Picture picture(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  picture.paint([&](int x, int y) {
    const char letter = rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)];
    if (letter >= '0' && letter <= '9') {
      return swatches.at(static_cast<std::size_t>(letter - '0'));
    }
    if (!palette_.contains(letter)) {
      throw cliffhop::Error(cliffhop::join(name, " uses the letter ", std::string(1, letter),
                                           ". Add it to palette.txt."));
    }
    return palette_.at(letter);
  });
  return drawing.outlined ? picture.outlined() : picture;
}

}  // namespace art
