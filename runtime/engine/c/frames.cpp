#include <appl/render.hpp>
#include <appl/visitor.hpp>

#include "runtime/engine/c/bridge.hpp"

using namespace appl;

namespace {

struct ShapeVisitor : Visitor {
  ShapeVisitor(void (*own_visit)(const appl_shape*, void*), void* own_user)
      : visit(own_visit), user(own_user) {}

  void shape(const Node& node, const Transform& transform, float opacity) override {
    std::vector<std::size_t> counts;
    std::vector<double> points;
    for (const std::vector<Point>& outline : polylines(node, transform)) {
      counts.push_back(outline.size());
      for (const Point point : outline) points.insert(points.end(), {point.x, point.y});
    }
    appl_shape plain{node.picture(),
                     counts.size(),
                     counts.data(),
                     points.data(),
                     {},
                     {},
                     node.thickness * std::hypot(transform.xx, transform.yx)};
    for (const auto& [paint, rgba] :
         {std::pair(node.fill, plain.fill), {node.stroke, plain.stroke}}) {
      c::copy_colour(paint.gradient ? paint.gradient->colours[0] : paint.colour, rgba);
      rgba[3] *= paint.gradient ? opacity * paint.colour.alpha : opacity;
    }
    visit(&plain, user);
  }

  void (*visit)(const appl_shape*, void*);
  void* user;
};

}  // namespace

appl_frame* appl_frame_of(appl_engine* engine) {
  return engine ? c::or_else([&] { return new appl_frame{engine->engine.frame()}; }) : nullptr;
}

void appl_frame_free(appl_frame* frame) { delete frame; }

void appl_frame_size(const appl_frame* frame, int* width, int* height) {
  if (width) *width = frame ? frame->frame->size.width : 0;
  if (height) *height = frame ? frame->frame->size.height : 0;
}

void appl_frame_background(const appl_frame* frame, float rgba[4]) {
  c::copy_colour(frame ? frame->frame->background : Colour{}, rgba);
}

#if APPL_RENDERER
appl_status appl_draw(const appl_frame* frame, void* pixels, int width, int height, int stride,
                      int flags) {
  const auto work = [&] {
    draw(*frame->frame,
         {pixels,
          {width, height},
          stride,
          (flags & APPL_DRAW_RGBA) != 0 ? Pixels::Order::Rgba : Pixels::Order::Argb},
         {.transparent = (flags & APPL_DRAW_TRANSPARENT) != 0,
          .over = (flags & APPL_DRAW_OVER) != 0});
    return APPL_OK;
  };
  return frame ? c::or_else(work, APPL_RUN_ERROR) : APPL_RUN_ERROR;
}
#else
appl_status appl_draw(const appl_frame* /*frame*/, void* /*pixels*/, int /*width*/, int /*height*/,
                      int /*stride*/, int /*flags*/) {
  return APPL_RUN_ERROR;
}
#endif

appl_status appl_walk(const appl_frame* frame, void (*visit)(const appl_shape*, void*),
                      void* user) {
  const auto work = [&] {
    ShapeVisitor visitor(visit, user);
    walk(*frame->frame, visitor);
    return APPL_OK;
  };
  return frame && visit ? c::or_else(work, APPL_RUN_ERROR) : APPL_RUN_ERROR;
}
