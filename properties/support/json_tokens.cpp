#include "support/json_tokens.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/rapidjson.hpp"

namespace tickcheck {

// For parsing in place, which copies nothing. What RapidJSON would write back into the text is dropped, so it hands
// over each string as it is written.
struct ReadOnlyStream : rapidjson::MemoryStream {
  using MemoryStream::MemoryStream;

  char* PutBegin() const { return const_cast<char*>(src_); }
  static void Put(char /*byte*/) {}
  std::size_t PutEnd(const char* begin) const { return src_ - begin; }
};

}  // namespace tickcheck

// Lets the parser's inner loops work on a copy of the stream, in registers.
template <>
struct rapidjson::StreamTraits<tickcheck::ReadOnlyStream> {
  enum { copyOptimization = 1 };
};

namespace tickcheck {
namespace {

struct TokenRecorder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TokenRecorder> {
  [[gnu::always_inline]] bool record(const char* end) {
    ends.push_back(static_cast<std::uint32_t>(end - stream.begin_));
    return true;
  }
  bool Default() { return record(stream.src_); }
  bool RawNumber(const char* start, rapidjson::SizeType size, bool /*copy*/) { return record(start + size); }
  bool String(const char* start, rapidjson::SizeType size, bool /*copy*/) { return record(start + size + 1); }
  bool StartArray() { return ++depth <= max_json_depth && Default(); }
  bool StartObject() { return StartArray(); }
  bool EndArray(rapidjson::SizeType /*count*/) {
    --depth;
    return Default();
  }
  bool EndObject(rapidjson::SizeType count) { return EndArray(count); }

  const ReadOnlyStream& stream;
  std::vector<std::uint32_t>& ends;
  std::size_t depth = 0;
};

struct StringKeeper : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, StringKeeper> {
  bool String(const char* letters, rapidjson::SizeType size, bool /*copy*/) {
    text.assign(letters, size);
    return true;
  }

  std::string text;
};

JsonFault fault_of(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorNone: return JsonFault::None;
    case rapidjson::kParseErrorObjectMissName: return JsonFault::NoKey;
    case rapidjson::kParseErrorObjectMissColon: return JsonFault::NoColon;
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return JsonFault::NoComma;
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringMissQuotationMark: return JsonFault::BadString;
    case rapidjson::kParseErrorTermination: return JsonFault::TooDeep;
    default: return JsonFault::NoValue;
  }
}

JsonTokens record_tokens(std::string_view text) {
  // RapidJSON's own conversion of numbers is not always exact, so they are left as text for std::from_chars.
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                             rapidjson::kParseNanAndInfFlag | rapidjson::kParseStopWhenDoneFlag;
  JsonTokens tokens;
  tokens.ends.reserve(text.size() / 4);
  text = text.substr(0, UINT32_MAX);
  ReadOnlyStream stream(text.data(), text.size());
  TokenRecorder recorder{{}, stream, tokens.ends};
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, recorder);
  tokens.fault = fault_of(result.Code());
  tokens.stopped_at = result.IsError() ? result.Offset() : stream.Tell();
  return tokens;
}

// RapidJSON refuses `nan` and `inf`, as C prints them, and 1e999. In this copy each is a whole number of the same
// length. Values are always read from the original, so it does no harm that words inside strings change too.
std::string with_finite_stand_ins(std::string_view text) {
  std::string copy(text);
  for (std::size_t before = 0; before != std::string::npos; before = copy.find_first_of("[,: \t\r\n", before + 1)) {
    char* const start = copy.data() + std::min(before + 1, copy.size());
    double value = 0;
    const auto [end, error] = std::from_chars(start, copy.data() + copy.size(), value);
    if (error == std::errc::result_out_of_range || !std::isfinite(value)) std::fill_n(start, end - start, '1');
  }
  return copy;
}

}  // namespace

JsonTokens parse_json_tokens(std::string_view text) {
  JsonTokens tokens = record_tokens(text);
  if (tokens.fault != JsonFault::NoValue) return tokens;
  tokens = {};
  return record_tokens(with_finite_stand_ins(text));
}

std::string unescape_json(std::string_view token) {
  rapidjson::MemoryStream stream(token.data(), token.size());
  StringKeeper keeper;
  rapidjson::Reader().Parse(stream, keeper);
  return std::move(keeper.text);
}

}  // namespace tickcheck
