#pragma once

#include <appl.h>

#include <algorithm>
#include <appl/engine.hpp>
#include <appl/file_host.hpp>
#include <array>

#if APPL_RENDERER
#include <appl/standard_host.hpp>
#endif

struct appl_value {
  appl::Value value;
};

struct appl_frame {
  std::shared_ptr<const appl::Frame> frame;
};

namespace appl::c {

#if APPL_RENDERER
using FullestHost = StandardHost;
#else
using FullestHost = FileHost;
#endif

class CHost : public FullestHost {
public:
  void print(std::string_view line) override {
    printer ? printer(std::string(line).c_str(), printer_data) : FileHost::print(line);
  }

  void (*printer)(const char*, void*) = nullptr;
  void* printer_data = nullptr;
};

}  // namespace appl::c

struct appl_engine {
  appl::c::CHost host;
  appl::Error failure{""};
  appl_error error{APPL_OK, "", "", "", 0, 0};
  /// Last, since its processes may use the rest while they are stopped.
  appl::Engine engine{host};
};

namespace appl::c {

appl_status note_failure(appl_engine& engine, const Error& error) noexcept;

/// Runs `work`, and lets no exception out.
template <typename Work>
appl_status guarded(appl_engine* engine, Work work) noexcept {
  if (!engine) return APPL_RUN_ERROR;
  try {
    try {
      work(engine->engine);
      return APPL_OK;
    } catch (const Process::Stopped&) {
      return APPL_STOPPED;
    } catch (const Error& error) {
      return note_failure(*engine, error);
    } catch (const std::exception& exception) {
      return note_failure(*engine, Error(exception.what()));
    }
  } catch (...) {
    return APPL_RUN_ERROR;
  }
}

/// Likewise, for what has no engine to keep its error.
template <typename Work, typename T = std::invoke_result_t<Work>>
T or_else(Work work, std::type_identity_t<T> otherwise = {}) noexcept {
  try {
    return work();
  } catch (...) {
    return otherwise;
  }
}

inline const Value& value_of(const appl_value* value) {
  static const Value none;
  return value ? value->value : none;
}

inline void copy_colour(Colour colour, float* rgba) {
  if (rgba)
    std::ranges::copy(std::array{colour.red, colour.green, colour.blue, colour.alpha}, rgba);
}

/// Throws Error for a null pointer.
std::string text_of(const char* text);
std::vector<Value> values_of(const appl_value* const* values, std::size_t count);

}  // namespace appl::c
