// Bitmaps and shaders in saved data.
#include <libdeflate.h>

#include <appl/shader.hpp>

#include "runtime/frame/base64.hpp"
#include "runtime/frame/deep.hpp"
#include "runtime/frame/halving.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {
namespace {

constexpr std::size_t most_pixels = 128'000'000;

template <typename Item>
std::string packed(const std::vector<Item>& items) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> packer(
      libdeflate_alloc_compressor(3), libdeflate_free_compressor);
  if (!packer) throw std::bad_alloc();
  const std::size_t size = items.size() * sizeof(Item);
  std::string bytes(libdeflate_zlib_compress_bound(packer.get(), size), 0);
  bytes.resize(
      libdeflate_zlib_compress(packer.get(), items.data(), size, bytes.data(), bytes.size()));
  return to_base64(bytes);
}

std::string bytes_in(const Field& field) {
  std::optional<std::string> bytes = from_base64(field.text());
  if (!bytes) field.refuse("in Base64");
  return std::move(*bytes);
}

template <typename Item>
void unpack(const Field& field, std::size_t count, std::vector<Item>& items) {
  constexpr std::size_t best_ratio = 1032;
  const std::string bytes = bytes_in(field);
  const std::size_t size = count * sizeof(Item);
  if (size > best_ratio * bytes.size()) field.refuse("all of its pixels");
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> unpacker(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!unpacker) throw std::bad_alloc();
  items.resize(count);
  if (libdeflate_zlib_decompress(unpacker.get(), bytes.data(), bytes.size(), items.data(), size,
                                 nullptr) != LIBDEFLATE_SUCCESS)
    field.refuse("all of its pixels");
}

Bitmap read_pixels(const Field& field, CanvasSize size) {
  const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
  Bitmap image{size};
  if (field.has("deep")) {
    unpack(field["deep"], 4 * count, image.deep);
  } else {
    unpack(field["pixels"], count, image.pixels);
  }
  image.digest = digest_of_pixels(image);
  if (field.has("halved") && !image.pixels.empty()) image.half = halved(image);
  return image;
}

Json texture_json(const Shader::Texture& texture) {
  Json json{{"onto", to_json(texture.onto)},
            {"sharp", texture.sharp},
            {"floor", texture.floor},
            {"blur", texture.blur},
            {"block", texture.block}};
  if (texture.image) json["image"] = to_json(*texture.image);
  return json;
}

std::vector<double> read_doubles(const Field& field) {
  const std::string bytes = bytes_in(field);
  std::vector<double> numbers(bytes.size() / sizeof(double));
  std::copy_n(bytes.data(), numbers.size() * sizeof(double),
              reinterpret_cast<char*>(numbers.data()));
  return numbers;
}

/// As bytes, since they need not be finite.
std::string doubles(const std::vector<double>& numbers) {
  return to_base64(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

Shader::Step read_step(const Field& field, const Shader& shader) {
  using Op = Shader::Op;
  const std::vector<Field> numbers = field.items(10);
  Shader::Step step{static_cast<Op>(numbers[0].index(static_cast<std::size_t>(Op::Sample) + 1))};
  step.extra = numbers[1].index(step.op == Op::Lookup   ? shader.tables.size()
                                : step.op == Op::Sample ? shader.textures.size()
                                                        : 5);
  for (std::size_t at = 0; at < 4; ++at) {
    step.in[at] = numbers[2 + at].index(shader.registers);
    step.out[at] = numbers[6 + at].index(shader.registers);
    if (step.out[at] >= 2 && step.out[at] < shader.first_worked_out())
      field.refuse("a step that writes no constant");
  }
  return step;
}

}  // namespace

Json to_json(const Bitmap& image) {
  if (!image.file.empty()) return to_base64(image.file);
  Json json{{"width", image.size.width}, {"height", image.size.height}};
  json[image.deep.empty() ? "pixels" : "deep"] =
      image.deep.empty() ? packed(image.pixels) : packed(image.deep);
  if (image.half) json["halved"] = true;
  for (const auto& [start, bitmap] : image.later)
    json["later"].emplace_back(to_json(*bitmap))["start"] = start;
  if (!image.later.empty()) json["period"] = image.period;
  return json;
}

std::shared_ptr<const Bitmap> read_image(const Field& field, Host& host) {
  if (field.json.is_string()) return host.decode_image(bytes_in(field));
  const CanvasSize size{static_cast<int>(field["width"].number(1, 32'000)),
                        static_cast<int>(field["height"].number(1, 32'000))};
  const std::vector<Field> later =
      field.has("later") ? field["later"].items() : std::vector<Field>();
  if ((1 + later.size()) * size.width * size.height > most_pixels)
    field.refuse("an image of fewer pixels");
  Bitmap image = read_pixels(field, size);
  for (const Field& each : later) {
    if (each.has("deep")) each.refuse("an image");
    image.later.push_back(
        {each["start"].number(0), std::make_shared<const Bitmap>(read_pixels(each, size))});
  }
  if (!later.empty()) image.period = field["period"].number(1e-3);
  return std::make_shared<const Bitmap>(std::move(image));
}

Json to_json(const Shader& shader) {
  Json json{{"constants", doubles(shader.constants)},
            {"registers", shader.registers},
            {"colour", shader.colour},
            {"seed", std::to_string(shader.seed)},
            {"margin", shader.margin}};
  for (const char* key : {"tables", "textures", "steps", "blocks"}) json[key] = Json::array();
  for (const std::vector<double>& table : shader.tables) json["tables"].push_back(doubles(table));
  for (const Shader::Texture& texture : shader.textures)
    json["textures"].push_back(texture_json(texture));
  for (const auto& [op, extra, in, out] : shader.steps)
    json["steps"].push_back(
        {op, extra, in[0], in[1], in[2], in[3], out[0], out[1], out[2], out[3]});
  for (const auto& [end, condition, if_true, if_false] : shader.blocks)
    json["blocks"].push_back({end, condition, if_true, if_false});
  if (shader.before) json["before"] = to_json(*shader.before);
  return json;
}

std::shared_ptr<const Shader> read_shader(const Field& field, Host& host, int depth) {
  if (depth >= Shader::longest_chain) field.refuse("a shorter chain of filters");
  Shader shader{read_doubles(field["constants"])};
  const std::vector<Field> steps = field["steps"].items();
  shader.registers = field["registers"].index(shader.first_worked_out() + 4 * steps.size() + 1);
  if (shader.registers < shader.first_worked_out())
    field["registers"].refuse("enough for the constants");
  for (const Field& table : field["tables"].items()) {
    if (shader.tables.emplace_back(read_doubles(table)).empty()) table.refuse("some numbers");
  }
  for (const Field& each : field["textures"].items())
    shader.textures.push_back({each.has("image") ? read_image(each["image"], host) : nullptr,
                               read_transform(each["onto"]), each["sharp"].truth(),
                               each["floor"].number(0, 0.999), each["blur"].number(0),
                               each["block"].number(0)});
  for (const Field& step : steps) shader.steps.push_back(read_step(step, shader));
  for (const Field& block : field["blocks"].items()) {
    const std::vector<Field> numbers = block.items(4);
    const auto onward = [&](std::size_t at) {
      return static_cast<std::uint32_t>(
          numbers[at].number(static_cast<double>(shader.blocks.size() + 1), UINT32_MAX));
    };
    const double start = shader.blocks.empty() ? 0 : shader.blocks.back().end;
    shader.blocks.push_back(
        {static_cast<std::uint32_t>(numbers[0].number(start, static_cast<double>(steps.size()))),
         static_cast<Shader::Register>(numbers[1].index(shader.registers)), onward(2), onward(3)});
  }
  for (std::size_t at = 0; at < 4; ++at)
    shader.colour[at] = field["colour"].items(4)[at].index(shader.registers);
  shader.seed = std::strtoull(field["seed"].text().c_str(), nullptr, 10);
  shader.margin = field["margin"].number(0);
  if (field.has("before")) shader.before = read_shader(field["before"], host, depth + 1);
  return std::make_shared<const Shader>(std::move(shader));
}

}  // namespace appl::saved
