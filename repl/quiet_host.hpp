#pragma once

#include <appl/digest.hpp>
#include <appl/standard_host.hpp>
#include <functional>
#include <set>
#include <stop_token>

#include "terminal.hpp"
#include "unwritten_files.hpp"

namespace appl::cli {

/// Prints and writes nothing, but reads back what it would have written.
class QuietHost : public StandardHost {
public:
  QuietHost(Grants own_grants, std::function<bool()> is_interrupted)
      : StandardHost(std::move(own_grants)), is_interrupted_(std::move(is_interrupted)) {}
  void print(std::string_view /*line*/) override {}
  std::string read_data(const std::string& name, const std::string& script) override {
    const std::string path = beside(script, name);
    const bool is_own = written_.has_changed(path);
    std::string content = is_own ? written_.read(path) : StandardHost::read_data(name, script);
    note(content);
    if (!is_own) files_read.insert(path);
    return content;
  }
  std::shared_ptr<Clip> open_clip(const std::string& file) override {
    note(version_of(file));
    files_read.insert(file);
    return StandardHost::open_clip(file);
  }
  Script read_script(const std::string& name, const std::string& using_script) override {
    Script script = StandardHost::read_script(name, using_script);
    note(script.text);
    scripts_read += script.text;
    return script;
  }
  TextOutline shape_text(const TextRequest& request) override {
    TextOutline outline = StandardHost::shape_text(request);
    const std::vector<Point>& points = outline.path.points;
    lettering = detail::digest_of(
        {reinterpret_cast<const char*>(points.data()), points.size() * sizeof(Point)}, lettering);
    return outline;
  }
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override {
    written_.write(beside(script, name), content);
  }
  void remove_data(const std::string& name, const std::string& script) override {
    written_.remove(beside(script, name));
  }
  void render_later(const std::string& /*name*/, const std::string& /*script*/,
                    FilmOrder /*order*/) override {}
  bool interrupted() override { return is_interrupted_(); }

  bool interrupted_in_word(std::int64_t /*count*/) override {
    return stop_signal() != 0 || recall.stop_requested();
  }

  std::stop_token recall;            ///< For one on another thread.
  std::size_t digest = 0;            ///< Of all that has been read.
  std::size_t lettering = 0;         ///< Likewise, of the outlines that the fonts have given.
  std::set<std::string> files_read;  ///< Other than scripts.
  std::string scripts_read;          ///< Their texts.

private:
  void note(const std::string& content) { digest = detail::digest_of(content, digest); }

  std::function<bool()> is_interrupted_;
  UnwrittenFiles written_;
};

}  // namespace appl::cli
