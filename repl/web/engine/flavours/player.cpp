// The engine of a one-file page, which leaves out all that it can.
#include "web/engine/requests.hpp"

namespace appl::web {

Artwork import_drawing(const SvgRequest& /*request*/, Host& /*host*/) {
  throw Failure("this page holds only the drawings that its script names");
}

Handlers studio_requests() { return {}; }

}  // namespace appl::web
