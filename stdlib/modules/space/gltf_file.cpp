#include "stdlib/modules/space/gltf_file.hpp"

#include <cstring>
#include <nlohmann/json.hpp>

#include "lang/source/spelling.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl::stdlib {
namespace {

template <typename Number>
Number number_at(const void* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof(number));
  return number;
}

using Json = nlohmann::json;

/// tinygltf passes over an index that it cannot read, takes no 1.0 for 1, and reads + as a space.
void tidy_gltf(Json& value, const std::string& key) {
  if (key == "extras" || key == "extensions") return;
  if (value.is_structured()) {
    for (const auto& item : value.items())
      tidy_gltf(item.value(), value.is_array()                          ? key
                              : key == "attributes" || key == "targets" ? "accessor"
                                                                        : item.key());
    // It refuses indices that have no bufferView, but not attributes.
    if (key == "primitives" && value.contains("indices") && value["indices"].is_number() &&
        value.contains("attributes") && value["attributes"].is_object()) {
      value["attributes"]["indices"] = value["indices"];
      value.erase("indices");
    }
    return;
  }
  const double number = value.is_number() ? value.get<double>() : 0.5;
  const bool is_count = number == std::floor(number) && number >= 0 && number <= INT32_MAX;
  if (is_count) value = static_cast<std::uint32_t>(number);
  if (!is_count &&
      lang::is_one_of(key,
                      "accessor indices mode mesh material skin scene nodes children joints source "
                      "sampler input output node index inverseBindMatrices"))
    throw Failure(fmt::format("it has {} for its {}, which must be a whole number from 0",
                              value.dump().substr(0, 40), key));
  if (key != "uri" || !value.is_string() || value.get_ref<std::string&>().starts_with("data:"))
    return;
  std::string escaped;
  for (const char letter : value.get_ref<std::string&>())
    escaped += letter == '+' ? "%2B" : std::string(1, letter);
  value = escaped;
}

/// tinygltf follows some indices and offsets on trust, and recurses into what is nested.
std::string checked_json(std::string_view text) {
  static constexpr int deepest = 100;
  Json root;
  try {
    root = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      if (depth > deepest)
        throw Failure(fmt::format("its JSON is nested more than {} deep", deepest));
      return true;
    });
  } catch (const Json::exception& fault) {
    const std::string_view why = fault.what();
    throw Failure(fmt::format("it is not glTF: {}", why.substr(why.find(' ') + 1, 200)));
  }
  if (!root.is_object()) throw Failure("it is not glTF: its JSON is not an object");
  tidy_gltf(root, "");
  const Json none = Json::array();
  const auto list = [&](const char* key) -> const Json& {
    return root.contains(key) && root[key].is_array() ? root[key] : none;
  };
  const auto number = [](const Json& holder, const char* key) {
    const bool has = holder.is_object() && holder.contains(key) && holder[key].is_number();
    return has ? holder[key].get<double>() : 0;
  };
  const auto check_index = [&](const char* holders, const char* key, const char* targets) {
    for (const Json& holder : list(holders)) {
      if (holder.is_object() && holder.contains(key) &&
          !(number(holder, key) >= 0 &&
            number(holder, key) < static_cast<double>(list(targets).size())))
        throw Failure(fmt::format("it refers to {} {}, but has only {}, numbered from 0", key,
                                  number(holder, key), list(targets).size()));
    }
  };
  check_index("accessors", "bufferView", "bufferViews");
  check_index("images", "bufferView", "bufferViews");
  check_index("bufferViews", "buffer", "buffers");
  for (const Json& view : list("bufferViews")) {
    const auto buffer = static_cast<std::size_t>(number(view, "buffer"));
    const double room =
        buffer < list("buffers").size() ? number(list("buffers")[buffer], "byteLength") : 0;
    if (number(view, "byteOffset") < 0 || number(view, "byteLength") < 0 ||
        number(view, "byteOffset") + number(view, "byteLength") > room)
      throw Failure("a bufferView reaches past the end of its buffer");
  }
  if (root.contains("asset") && root["asset"].is_object() &&
      root["asset"].value("version", Json()).dump().starts_with("\"1"))
    throw Failure("it is glTF 1; export it as glTF 2");
  for (const Json& needed : list("extensionsRequired")) {
    if (needed != "KHR_materials_unlit" && needed != "KHR_mesh_quantization" &&
        needed != "KHR_texture_transform")
      throw Failure(fmt::format(
          "it needs the extension {}, which is not supported; export it without", needed.dump()));
  }
  return root.dump();
}

std::string_view json_of_glb(std::string_view content) {
  constexpr std::size_t header = 20;
  if (content.size() < header || number_at<std::uint32_t>(&content[8]) > content.size() ||
      number_at<std::uint32_t>(&content[12]) > content.size() - header)
    throw Failure("it stops short of the length that it gives");
  return content.substr(header, number_at<std::uint32_t>(&content[12]));
}

std::string checked_glb(std::string_view content) {
  constexpr std::size_t header = 20;
  const std::string_view given = json_of_glb(content);
  std::string json = checked_json(given);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::size_t end =
      std::max<std::size_t>(number_at<std::uint32_t>(&content[8]), header + given.size());
  std::string whole = fmt::format("{}{}{}", content.substr(0, header), json,
                                  content.substr(0, end).substr(header + given.size()));
  const std::array sizes{static_cast<std::uint32_t>(whole.size()),
                         static_cast<std::uint32_t>(json.size())};
  std::memcpy(&whole[8], sizes.data(), sizeof(sizes));
  return whole;
}

/// What tinygltf is given in place of the disk.
struct Shelf {
  const ReadBeside& read;
  std::set<std::string>& unread;
  std::string latest{};

  static bool holds(const std::string& name, void* shelf) {
    auto& self = *static_cast<Shelf*>(shelf);
    // It tries each name again after "./".
    if (!self.unread.empty() && name.starts_with("./") && self.last_lacked == name.substr(2))
      return false;
    try {
      self.latest = self.read(name);
      return true;
    } catch (const Failure& failure) {
      self.unread.insert(failure.what());
      self.last_lacked = name;
      return false;
    }
  }
  std::string last_lacked{};
};

/// Later versions of tinygltf have more of these.
template <typename Callbacks>
Callbacks callbacks_for(Shelf& shelf) {
  Callbacks all{};
  all.FileExists = Shelf::holds;
  all.ExpandFilePath = [](const std::string& name, void* /*shelf*/) { return name; };
  all.ReadWholeFile = [](std::vector<unsigned char>* bytes, std::string* /*mistakes*/,
                         const std::string& /*name*/, void* own) {
    bytes->assign(static_cast<Shelf*>(own)->latest.begin(), static_cast<Shelf*>(own)->latest.end());
    return true;
  };
  all.WriteWholeFile = [](std::string* /*mistakes*/, const std::string& /*name*/,
                          const std::vector<unsigned char>& /*bytes*/,
                          void* /*shelf*/) { return false; };
  if constexpr (requires { all.GetFileSizeInBytes; }) {
    all.GetFileSizeInBytes = [](std::size_t* size, std::string* /*mistakes*/,
                                const std::string& /*name*/, void* own) {
      *size = static_cast<Shelf*>(own)->latest.size();
      return true;
    };
  }
  all.user_data = &shelf;
  return all;
}

/// The host decodes images, so they are kept as they are.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*mistakes*/,
                std::string* /*doubts*/, int /*width*/, int /*height*/, const unsigned char* bytes,
                int size, void* /*nothing*/) {
  image->image.assign(bytes, bytes + std::max(size, 0));
  return true;
}

}  // namespace

GltfFile::GltfFile(const std::string& content, const ReadBeside& read, const DecodeText& decode) {
  const bool is_packed = content.starts_with("glTF");
  const std::string text = is_packed ? checked_glb(content) : checked_json(decode(content));
  Shelf shelf{read, unread};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks_for<tinygltf::FsCallbacks>(shelf));
  loader.SetImageLoader(keep_image, nullptr);
  std::string mistakes, doubts;
  bool is_read = false;
  try {
    is_read =
        is_packed
            ? loader.LoadBinaryFromMemory(&model, &mistakes, &doubts,
                                          reinterpret_cast<const unsigned char*>(text.data()),
                                          text.size())
            : loader.LoadASCIIFromString(&model, &mistakes, &doubts, text.data(), text.size(), "");
  } catch (const std::logic_error& fault) {
    mistakes = fault.what();
  } catch (const nlohmann::json::exception& fault) {
    mistakes = fault.what();
  }
  if (mistakes.empty() || mistakes[0] == '\n')
    mistakes = doubts.empty() ? "a part of its JSON lacks something that glTF needs" : doubts;
  if (!is_read)
    throw Failure(unread.empty()
                      ? "it is damaged: " +
                            mistakes.substr(0, std::min<std::size_t>(mistakes.find('\n'), 200))
                      : *unread.begin());
}

std::vector<double> GltfFile::numbers_in(int view, std::size_t offset, std::size_t rows, int width,
                                         int type, bool is_share) const {
  const tinygltf::BufferView& window = item_of(model.bufferViews, view, "bufferView");
  const std::vector<unsigned char>& bytes = item_of(model.buffers, window.buffer, "buffer").data;
  const int size = tinygltf::GetComponentSizeInBytes(type);
  if (size <= 0 || size > 4)
    throw Failure(fmt::format("an accessor has the unknown componentType {}", type));
  const std::size_t row_size = static_cast<std::size_t>(size) * width;
  const std::size_t stride = std::max(window.byteStride, row_size);
  if (window.byteOffset > bytes.size() || window.byteLength > bytes.size() - window.byteOffset ||
      offset > window.byteLength ||
      (rows > 0 && (rows - 1) * stride + row_size > window.byteLength - offset))
    throw Failure(
        fmt::format("an accessor of {} rows reaches past the end of bufferView {}", rows, view));
  std::vector<double> found(rows * width);
  const auto fill = [&]<typename Number>(Number /*sort*/) {
    for (std::size_t at = 0; at < found.size(); ++at) {
      allow_stop_at(at);
      found[at] = number_at<Number>(
          &bytes[window.byteOffset + offset + at / width * stride + at % width * size]);
      if (is_share && std::is_integral_v<Number>)
        found[at] = std::max(found[at] / std::numeric_limits<Number>::max(), -1.0);
      if (!std::isfinite(found[at]))
        throw Failure(fmt::format("bufferView {} has a number that is not finite", view));
    }
  };
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: fill(std::int8_t{}); break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: fill(std::uint8_t{}); break;
    case TINYGLTF_COMPONENT_TYPE_SHORT: fill(std::int16_t{}); break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: fill(std::uint16_t{}); break;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: fill(float{}); break;
    default: fill(std::uint32_t{});
  }
  return found;
}

std::vector<double> GltfFile::numbers(int accessor, std::initializer_list<int> widths,
                                      std::string_view use) {
  // A small file can name one accessor many times, or one that has no bytes at all.
  constexpr std::size_t most = 60'000'000;
  const tinygltf::Accessor& own = item_of(model.accessors, accessor, "accessor");
  const int width = tinygltf::GetNumComponentsInType(own.type);
  if (std::ranges::count(widths, width) == 0)
    throw Failure(
        fmt::format("accessor {} has rows of {}, which will not do for {}", accessor, width, use));
  if (own.count > most || (count_ += own.count * width) > most)
    throw Failure(fmt::format("it has more than {} numbers", most));
  std::vector<double> found = own.bufferView < 0
                                  ? std::vector<double>(own.count * width)
                                  : numbers_in(own.bufferView, own.byteOffset, own.count, width,
                                               own.componentType, own.normalized);
  if (!own.sparse.isSparse) return found;
  const auto rows = static_cast<std::size_t>(own.sparse.count);
  if (rows > own.count)
    throw Failure(fmt::format("accessor {} changes more rows than it has", accessor));
  const std::vector<double> places =
      numbers_in(own.sparse.indices.bufferView, own.sparse.indices.byteOffset, rows, 1,
                 own.sparse.indices.componentType, false);
  const std::vector<double> values =
      numbers_in(own.sparse.values.bufferView, own.sparse.values.byteOffset, rows, width,
                 own.componentType, own.normalized);
  for (std::size_t at = 0; at < rows; ++at) {
    if (places[at] < 0 || places[at] >= static_cast<double>(own.count))
      throw Failure(fmt::format("accessor {} changes a row that it lacks", accessor));
    std::copy_n(&values[at * width], width, &found[static_cast<std::size_t>(places[at]) * width]);
  }
  return found;
}

}  // namespace appl::stdlib
