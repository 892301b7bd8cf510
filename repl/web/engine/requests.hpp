#pragma once

#include <appl/render.hpp>
#include <nlohmann/json.hpp>

#include "web/engine/showing.hpp"

/// JavaScript reaches the engine by requests: each a name, some JSON, and perhaps some bytes.
/// src/engine/requests.ts gives their types.
namespace appl::web {

using Json = nlohmann::json;

struct Request {
  Json asked;
  std::string bytes;
};

struct Reply {
  Json said{};
  std::string_view bytes{};  ///< They last until the next request.
};

struct Theatre {
  /// Throws Failure if no film is open.
  Showing& showing();

  Stock stock;
  std::unique_ptr<Showing> open;
  std::unique_ptr<Renderer> renderer;
  Image image;
  std::shared_ptr<const Frame> drawn;  ///< The last that the viewer was shown.
  std::string spare;                   ///< For a reply's bytes.
};

using Handlers = std::map<std::string, Reply (*)(Theatre&, Request&)>;

Handlers film_requests();
/// Getting, setting and calling.
Handlers value_requests();
/// What the playground and the element need, and a one-file page does not.
Handlers studio_requests();

Json state_of(Showing& showing);

}  // namespace appl::web
