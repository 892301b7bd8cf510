// The two functions that the engine exports.
#include "web/engine/requests.hpp"

#include "web/engine/supplies.hpp"

namespace appl::web {
namespace {

Handlers all_requests() {
  Handlers all = film_requests();
  all.merge(value_requests());
  all.merge(studio_requests());
  return all;
}

Reply serve(Request request) {
  static const Handlers handlers = all_requests();
  static Theatre theatre;
  Reply reply;
  try {
    reply = handlers.at(request.asked.at("name"))(theatre, request);
  } catch (const std::bad_alloc&) {
    reply.said = {{"refusal", "the page has run out of memory"}};
  } catch (const std::exception& failure) {
    reply.said = {{"refusal", failure.what()}};
  }
  return has_met_delay() ? Reply{{{"delayed", true}}} : reply;
}

std::string room;

}  // namespace

Showing& Theatre::showing() {
  if (!open) throw Failure("no film is open");
  return *open;
}

}  // namespace appl::web

extern "C" {

/// Where to put a request: its JSON, and then its bytes.
[[clang::export_name("room")]] char* appl_room(std::size_t length) {
  appl::web::room.assign(length, 0);
  return appl::web::room.data();
}

/// Gives the place and the length of the reply's JSON, and then of its bytes.
[[clang::export_name("serve")]] const std::uintptr_t* appl_serve(std::size_t json_length) {
  using namespace appl::web;
  static std::string said;
  static std::array<std::uintptr_t, 4> places;
  Json asked = Json::parse(room.substr(0, json_length), nullptr, false);
  const Reply reply = serve({std::move(asked), std::move(room.erase(0, json_length))});
  said = reply.said.dump(-1, ' ', false, Json::error_handler_t::replace);
  places = {reinterpret_cast<std::uintptr_t>(said.data()), said.size(),
            reinterpret_cast<std::uintptr_t>(reply.bytes.data()), reply.bytes.size()};
  return places.data();
}
}
