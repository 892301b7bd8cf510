#include "stdlib/modules/space/obj_text.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>
#include <charconv>

#include "lang/source/spelling.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/formats/text.hpp"

namespace appl::stdlib {
namespace {

struct ObjStatement {
  std::size_t line;
  std::string_view word, rest;

  /// A name may hold a #, so only numbers are cut at one.
  [[nodiscard]] std::vector<std::string_view> arguments() const {
    std::vector<std::string_view> words;
    for (std::string_view left = rest.substr(0, rest.find('#'));
         !(left = data::trimmed(left)).empty(); left.remove_prefix(words.back().size()))
      words.push_back(left.substr(0, left.find_first_of(" \t")));
    return words;
  }

  [[nodiscard]] std::vector<std::string_view> numbers(std::size_t least) const {
    std::vector<std::string_view> words = arguments();
    const auto is_number = [](std::string_view each) {
      double value = 0;
      return std::from_chars(each.begin() + (each[0] == '+' ? 1 : 0), each.end(), value).ptr ==
                 each.end() &&
             std::isfinite(value);
    };
    if (words.size() < least || !std::ranges::all_of(words, is_number))
      throw Failure(fmt::format("line {} should have {} after `{}`", line,
                                least == 3 ? "three numbers" : "numbers", word));
    return words;
  }
};

template <typename Visit>
void for_each_obj_statement(std::string_view text, Visit visit) {
  std::string joined;
  for (std::size_t line = 1; !text.empty(); ++line) {
    allow_stop_at(line);
    const std::string_view own = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(
        std::min(own.size() + (text.substr(own.size()).starts_with("\r\n") ? 2 : 1), text.size()));
    joined += data::trimmed(own);
    if (joined.ends_with('\\') && !joined.starts_with('#') && !text.empty()) {
      joined.back() = ' ';
      continue;
    }
    const std::string_view word = std::string_view(joined).substr(0, joined.find_first_of(" \t"));
    visit(ObjStatement{line, word, data::trimmed(std::string_view(joined).substr(word.size()))});
    joined.clear();
  }
}

void add_statement(std::string_view word, const std::vector<std::string_view>& arguments,
                   std::string& text) {
  text += word;
  for (const std::string_view each : arguments) (text += ' ') += each;
  text += '\n';
}

/// Of vertices, texture places or normals.
struct Numbering {
  const char* what;
  std::int64_t count = 0;
  std::int64_t highest = 0;  ///< That a face refers to, which may be before it is given.
  std::size_t line = 0;

  void refer_to(std::string_view digits, std::size_t own_line) {
    std::int64_t number = 0;
    if (std::from_chars(digits.begin(), digits.end(), number).ptr != digits.end() || number == 0 ||
        number < -count)
      refuse(digits, own_line);
    if (number > highest) std::tie(highest, line) = std::pair(number, own_line);
  }
  [[noreturn]] void refuse(std::string_view digits, std::size_t own_line) const {
    throw Failure(fmt::format("the face on line {} refers to {} {}, but there are {}", own_line,
                              what, digits.substr(0, 40), count));
  }
};

void check_face(const ObjStatement& face, std::array<Numbering, 3>& numberings) {
  // tinyobjloader counts them in one byte.
  constexpr std::size_t most_corners = 255;
  const std::vector<std::string_view> corners = face.arguments();
  if (corners.size() < 3 || corners.size() > most_corners)
    throw Failure(fmt::format("the face on line {} has {} corners, and not from 3 to {}", face.line,
                              corners.size(), most_corners));
  for (std::string_view corner : corners) {
    for (std::size_t at = 0; at < numberings.size() && !corner.empty(); ++at) {
      const std::string_view digits = corner.substr(0, at < 2 ? corner.find('/') : corner.size());
      if (at == 0 || !digits.empty()) numberings[at].refer_to(digits, face.line);
      corner.remove_prefix(std::min(digits.size() + 1, corner.size()));
    }
  }
}

}  // namespace

ObjText::ObjText(std::string_view text) {
  std::array<Numbering, 3> numberings{{{"vertex"}, {"texture place"}, {"normal"}}};
  for_each_obj_statement(text, [&](const ObjStatement& statement) {
    const std::string_view word = statement.word;
    if (word == "v" || word == "vt" || word == "vn") {
      add_statement(word, statement.numbers(word == "vt" ? 1 : 3), geometry);
      ++numberings[word == "v" ? 0 : word == "vt" ? 1 : 2].count;
    } else if (word == "f") {
      check_face(statement, numberings);
      add_statement(word, statement.arguments(), geometry);
    } else if (word == "o" || word == "g" || word == "usemtl") {
      Run run = runs.back();
      if (word == "o") run.group.clear();
      (word == "o" ? run.object : word == "g" ? run.group : run.material) = statement.rest;
      geometry += fmt::format("g {}\n", runs.size());
      runs.push_back(std::move(run));
    } else if (word == "mtllib") {
      libraries.emplace_back(statement.rest);
    } else if (word == "l" || word == "p") {
      left_out.insert("lines and points");
    } else if (word == "curv" || word == "curv2" || word == "surf") {
      left_out.insert("curves");
    }
  });
  for (const Numbering& each : numberings) {
    if (each.highest > each.count) each.refuse(std::to_string(each.highest), each.line);
  }
}

std::string checked_materials(std::string_view text, std::set<std::string>& left_out) {
  std::string checked;
  for_each_obj_statement(text, [&](const ObjStatement& statement) {
    const std::string word(statement.word);
    if (word == "Kd" || word == "Ks" || word == "d" || word == "Tr") {
      std::vector<std::string_view> numbers = statement.numbers(1);
      numbers.resize(3, std::string_view(numbers[0]));
      add_statement(word, numbers, checked);
    } else if (word == "newmtl" || word == "map_Kd" || word == "map_d") {
      add_statement(word, {statement.rest}, checked);
      if (word == "newmtl") checked += "Kd 0.8 0.8 0.8\n";
    } else if (word.starts_with("map_") || lang::is_one_of(word, "bump norm disp decal refl")) {
      left_out.insert("textures of anything but colour");
    }
  });
  return checked;
}

}  // namespace appl::stdlib
