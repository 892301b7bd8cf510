#pragma once

#include <appl/tools.hpp>
#include <memory>

namespace appl {

/// What an editor wants to know of a script and the files that it USEs. It never runs them, and
/// makes what it can of a text with mistakes. An offset is in bytes of `text_of` its file.
class Study {
public:
  enum class Sort : std::uint8_t {
    Keyword,
    Connective,
    Command,
    Function,
    Attribute,
    State,
    Type,
    Name,
    Parameter,
    Scene,
    Module,
    File,
    Colour,
    Choice
  };

  struct Suggestion {
    std::string text;
    Sort sort = Sort::Keyword;
    int rank = 0;  ///< The likeliest have 0.
    std::string detail{};
    std::optional<Edit> also{};  ///< The USE that it needs.
  };
  struct Suggestions {
    Stretch typed;  ///< What one of them would replace.
    std::vector<Suggestion> all{};
  };

  /// One part of what there is to say of a word or a name.
  struct Passage {
    std::string forms{};
    std::string prose{};
    std::string example{};
  };
  struct Explanation {
    Stretch subject;
    std::vector<Passage> passages{};
  };

  /// A header of the call that is being typed.
  struct Signature {
    std::string header;
    std::vector<std::string> parameters{};
    std::size_t current = 0;  ///< Past the last if none is being given.
  };

  struct Mention {
    Stretch stretch;
    bool defines = false;  ///< Or assigns.
  };

  struct Heading {
    std::string name;
    Sort sort = Sort::Name;
    Stretch whole{};
    Stretch title{};
  };

  struct Swatch {
    Stretch stretch;  ///< Inside the quotes.
    Colour colour;
  };

  /// The host is asked for the files that a script USEs or RESTOREs.
  explicit Study(Host& host);
  ~Study();
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  /// Comes first. It is quickest for a script that USEs the same modules as the last.
  void read(Script script);

  /// The script's own, and then those that it USEs, other than the library's.
  [[nodiscard]] std::vector<std::string> files() const;
  /// As UTF-8, with "\n" ending each line. It may be one of the library's.
  [[nodiscard]] std::string_view text_of(const std::string& file) const;
  [[nodiscard]] std::vector<Finding> findings() const;
  /// The USE in the script itself that leads to another file.
  [[nodiscard]] std::optional<Stretch> use_of(const std::string& file) const;

  // These are about the script itself.
  [[nodiscard]] Suggestions suggestions(std::size_t offset) const;
  [[nodiscard]] std::vector<Signature> signatures(std::size_t offset) const;
  [[nodiscard]] std::optional<Explanation> explanation(std::size_t offset) const;
  [[nodiscard]] std::vector<Passage> help(const std::string& word) const;
  [[nodiscard]] std::vector<Stretch> definitions(std::size_t offset) const;
  [[nodiscard]] std::vector<Heading> outline() const;
  [[nodiscard]] std::vector<Swatch> swatches() const;

  /// Of the word or name that is at this place, in all the files.
  [[nodiscard]] std::vector<Mention> mentions(const std::string& file, std::size_t offset) const;
  /// The part of it that a new name would replace. Throws Failure if it cannot be renamed.
  [[nodiscard]] Stretch renamable(std::size_t offset) const;
  /// Throws Failure if it cannot be renamed, or if the new name might change the film.
  [[nodiscard]] std::vector<Edit> renamed(const std::string& file, std::size_t offset,
                                          const std::string& name) const;

  struct State;

private:
  std::unique_ptr<State> state_;
};

}  // namespace appl
