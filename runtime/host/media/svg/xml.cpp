#include "runtime/host/media/svg/xml.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <appl/result.hpp>
#include <appl/text.hpp>
#include <map>
#include <memory>

#include "lang/source/encoding.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl::svg {
namespace {

constexpr std::size_t most_in_file = 2'000'000;
/// Expat limits how far entities may grow. This limits how deep they may nest.
constexpr int most_entities = 2000;

/// An XML file names its own encoding. One that can be read this far is not in UTF-16.
std::string declared_encoding(std::string_view bytes) {
  const std::string_view declaration =
      bytes.starts_with("<?xml") ? bytes.substr(0, bytes.find('>')) : "";
  const std::size_t quote = declaration.find_first_of("'\"", declaration.find("encoding"));
  if (quote == std::string_view::npos) return "UTF-8";
  const std::string name = detail::upper_case(
      declaration.substr(quote + 1, declaration.find(declaration[quote], quote + 1) - quote - 1));
  return name.empty() || name.starts_with("UTF") ? "UTF-8" : name;
}

// The newest Expat prefers a wider function, which the others lack.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
XML_Size line_reached(XML_Parser parser) { return XML_GetCurrentLineNumber(parser); }
#pragma GCC diagnostic pop

class TreeBuilder {
public:
  TreeBuilder() {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    // So that HTML's entities, such as &nbsp;, are no error. No other file is ever read.
    XML_UseForeignDTD(parser_.get(), XML_TRUE);
    XML_SetElementHandler(parser_.get(), handler<&TreeBuilder::open>, handler<&TreeBuilder::close>);
    XML_SetCharacterDataHandler(parser_.get(), handler<&TreeBuilder::add_text>);
    XML_SetSkippedEntityHandler(parser_.get(), handler<&TreeBuilder::add_unknown_entity>);
    XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto... /*entity*/) {
      handler<&TreeBuilder::count_entity>(self);
    });
  }

  std::deque<Element> read(std::string_view text) {
    // Blank lines before the declaration are no fault of the drawing.
    const std::size_t start = std::min(text.find_first_not_of(" \t\n"), text.size());
    const auto lines_skipped = std::ranges::count(text.substr(0, start), '\n');
    const XML_Status status = XML_Parse(parser_.get(), text.data() + start,
                                        static_cast<int>(text.size() - start), XML_TRUE);
    if (failure_) std::rethrow_exception(failure_);
    if (status == XML_STATUS_OK) return std::move(elements_);
    const XML_Error error = XML_GetErrorCode(parser_.get());
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
      throw Failure("its entities make it more than 100 times as long");
    throw Failure(fmt::format("it is not XML at line {}: {}",
                              line_reached(parser_.get()) + lines_skipped, XML_ErrorString(error)));
  }

private:
  /// Nothing may be thrown through Expat, which is C.
  template <auto method, typename... Arguments>
  static void handler(void* builder, Arguments... arguments) {
    auto& self = *static_cast<TreeBuilder*>(builder);
    try {
      if (!self.failure_) (self.*method)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  /// Expat's own reading of namespaces would refuse the xlink: that is so often left undeclared.
  [[nodiscard]] std::string with_usual_prefix(std::string_view name) const {
    const std::size_t colon = name.find(':');
    const auto known =
        colon == std::string_view::npos ? prefixes_.end() : prefixes_.find(name.substr(0, colon));
    return known == prefixes_.end() ? std::string(name)
                                    : known->second + std::string(name.substr(colon + 1));
  }

  void open(const char* tag, const char** attributes) {
    allow_stop();
    if (std::ssize(open_) == deepest_nesting)
      throw Failure(fmt::format("its elements are nested more than {} deep", deepest_nesting));
    if (elements_.size() == most_in_file)
      throw Failure(fmt::format("it has more than {} elements", most_in_file));
    for (const char** each = attributes; *each; each += 2) {
      const std::string_view name = each[0];
      const std::string_view space = each[1];
      if (!name.starts_with("xmlns:")) continue;
      if (space == "http://www.w3.org/2000/svg") prefixes_[std::string(name.substr(6))] = "";
      if (space == "http://www.w3.org/1999/xlink")
        prefixes_[std::string(name.substr(6))] = "xlink:";
    }
    Element& element = elements_.emplace_back(Element{with_usual_prefix(tag)});
    for (const char** each = attributes; *each; each += 2) {
      element.attributes.emplace_back(with_usual_prefix(each[0]), each[1]);
      count_bytes(element.attributes.back().second.size());
    }
    if (!open_.empty()) {
      element.parent = open_.back();
      open_.back()->children.push_back(&element);
    }
    open_.push_back(&element);
    text_ = &element.text;
  }

  void close(const char* /*tag*/) {
    text_ = &open_.back()->tail;
    open_.pop_back();
  }

  void add_text(const char* text, int length) {
    count_bytes(length);
    text_->append(text, length);
  }

  void add_unknown_entity(const char* name, int /*is_parameter*/) {
    if (text_ && std::string_view(name) == "nbsp") *text_ += "\u00A0";
  }

  void count_entity() {
    if (++entities_ > most_entities)
      throw Failure(fmt::format("it has more than {} entities", most_entities));
  }

  void count_bytes(std::size_t more) {
    constexpr std::size_t most = 256 << 20;
    if ((bytes_ += more) > most)
      throw Failure(fmt::format("with its entities spelled out, it is over {} MiB", most >> 20));
  }

  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate("UTF-8"),
                                                                  XML_ParserFree};
  std::deque<Element> elements_;
  std::vector<Element*> open_;
  std::string* text_ = nullptr;  ///< Where text goes now.
  std::map<std::string, std::string, std::less<>> prefixes_{{"svg", ""}};
  std::exception_ptr failure_;
  int entities_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

bool Element::has(std::string_view name) const {
  return std::ranges::any_of(attributes, [name](const auto& each) { return each.first == name; });
}

std::string_view Element::attribute(std::string_view name) const {
  for (const auto& [key, value] : attributes) {
    if (key == name) return value;
  }
  return "";
}

std::deque<Element> read_xml(std::string_view file_content) {
  try {
    return TreeBuilder().read(lang::decode_text(file_content, declared_encoding(file_content)));
  } catch (const lang::EncodingError& error) {
    throw Failure(fmt::format(
        R"({}; save it as UTF-8, or name its encoding, as in <?xml version="1.0" encoding="windows-1252"?>)",
        error.what()));
  }
}

}  // namespace appl::svg
