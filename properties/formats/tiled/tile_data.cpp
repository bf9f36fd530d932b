#include "formats/tiled/tile_data.hpp"

#define ZLIB_CONST
#include <fmt/core.h>
#include <openssl/evp.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::tiled {
namespace {

class BlockDecoder {
 public:
  BlockDecoder(const Layer& layer, Block& block, const std::string& place)
      : layer_(layer), block_(block), place_(place), cells_(std::size_t{1} * block.width * block.height) {}

  void decode() {
    if (block_.text && layer_.encoding == "csv") {
      read_csv(*block_.text);
    } else if (block_.text) {
      if (layer_.encoding != "base64") refuse_name("encoding", layer_.encoding, {"csv", "base64"});
      read_bytes(unpacked(from_base64(*block_.text)));
    }
    block_.text.reset();
    if (block_.gids.size() != cells_) refuse_count(std::to_string(block_.gids.size()));
  }

 private:
  void read_csv(std::string_view text) {
    block_.gids.reserve(std::min(cells_, text.size()));
    for (text = trimmed(text); !text.empty();) {
      const std::string_view item = text.substr(0, text.find(','));
      const std::string_view digits = trimmed(item);
      Gid gid = 0;
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), gid);
      if (error != std::errc{} || end != digits.data() + digits.size()) {
        fail(fmt::format("cell {}: expected a tile id, but found {}", block_.gids.size() + 1, in_quotes(digits)));
      }
      if (block_.gids.size() == cells_) refuse_count("more");
      block_.gids.push_back(gid);
      text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
  }

  void read_bytes(std::string_view bytes) {
    if (bytes.size() > cells_ * sizeof(Gid)) refuse_count("more");
    block_.gids.assign(bytes.size() / sizeof(Gid), 0);
    for (std::size_t i = 0; i < block_.gids.size() * sizeof(Gid); ++i) {
      block_.gids[i / sizeof(Gid)] |= Gid{static_cast<unsigned char>(bytes[i])} << 8 * (i % sizeof(Gid));
    }
  }

  std::string from_base64(std::string_view text) const {
    const std::unique_ptr<EVP_ENCODE_CTX, void (*)(EVP_ENCODE_CTX*)> decoder(EVP_ENCODE_CTX_new(), EVP_ENCODE_CTX_free);
    if (!decoder) throw std::bad_alloc();
    EVP_DecodeInit(decoder.get());
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    auto* const out = reinterpret_cast<unsigned char*>(bytes.data());
    const auto* const in = reinterpret_cast<const unsigned char*>(text.data());
    int size = 0;
    int last = 0;
    if (EVP_DecodeUpdate(decoder.get(), out, &size, in, static_cast<int>(text.size())) < 0 ||
        EVP_DecodeFinal(decoder.get(), out + size, &last) < 0) {
      fail("its base64 data is cut off, or holds a character that base64 does not use");
    }
    bytes.resize(size + last);
    return bytes;
  }

  std::string unpacked(std::string packed) const {
    const std::string& method = layer_.compression;
    if (method.empty()) return packed;
    if (method != "zlib" && method != "gzip" && method != "zstd") {
      refuse_name("compression", method, {"zlib", "gzip", "zstd"});
    }
    // The buffer is no larger than these bytes could unpack to, whatever size the layer claims. One byte more than the
    // layer needs lets us notice data that is too long.
    const std::size_t best_ratio = method == "zstd" ? 32'768 : 1032;
    std::string bytes(std::min(cells_ * sizeof(Gid), packed.size() * best_ratio) + 1, '\0');
    bytes.resize(method == "zstd" ? unpack_zstd(packed, bytes) : unpack_zlib(packed, bytes));
    return bytes;
  }

  std::size_t unpack_zlib(std::string_view packed, std::string& bytes) const {
    constexpr int either_header = 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const int status = inflate(&stream, Z_FINISH);
    const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut off";
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out > 0) refuse_damage(cause);
    return stream.total_out;
  }

  std::size_t unpack_zstd(std::string_view packed, std::string& bytes) const {
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) refuse_count("more");
    if (ZSTD_isError(size) != 0) refuse_damage(lower_case(ZSTD_getErrorName(size)));
    return size;
  }

  [[noreturn]] void refuse_damage(std::string_view cause) const {
    fail(fmt::format("its {} data is damaged: {}", layer_.compression, cause));
  }

  [[noreturn]] void refuse_count(std::string_view found) const {
    fail(fmt::format("expected {} x {} = {} cells, but found {}", block_.width, block_.height, cells_, found));
  }

  [[noreturn]] void refuse_name(std::string_view what, std::string_view given,
                                const std::vector<std::string_view>& known) const {
    fail(unknown_name(what, given, known));
  }

  [[noreturn]] void fail(std::string_view cause) const {
    const std::string chunk = layer_.blocks.size() > 1 ? fmt::format(", chunk at {}, {}", block_.x, block_.y) : "";
    throw InputError(fmt::format("{}{}: {}", place_, chunk, cause));
  }

  const Layer& layer_;
  Block& block_;
  const std::string& place_;
  std::size_t cells_;
};

}  // namespace

void decode_blocks(Layer& layer, const std::string& place) {
  for (Block& block : layer.blocks) BlockDecoder(layer, block, place).decode();
}

}  // namespace tickcheck::tiled
