#include "libtoco_log/src/model/tflite/tflite_verifier.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "schemas/tflite_generated.h"

// Inlining the options of every op into VerifyFields would gain no speed, and
// take GCC twice as long to compile this file. Later releases of flatc write
// these functions as templates.
#if !defined(__clang__) && FLATBUFFERS_VERSION_MAJOR < 24
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wattributes"
namespace toco_log::tflite {
[[gnu::noinline]] bool VerifyBuiltinOptions(flatbuffers::Verifier&, const void*,
                                            BuiltinOptions);
[[gnu::noinline]] bool VerifyBuiltinOptions2(flatbuffers::Verifier&,
                                             const void*, BuiltinOptions2);
}  // namespace toco_log::tflite
#pragma GCC diagnostic pop
#endif

namespace toco_log {
namespace {

using flatbuffers::ReadScalar;
using flatbuffers::soffset_t;
using flatbuffers::uoffset_t;
using flatbuffers::voffset_t;

// The first invalid part of a model.
struct Fault {
  std::string part;
  const void* address;
};

// Generated tables derive from Table, but privately.
const flatbuffers::Table* AsTable(const void* table) {
  return static_cast<const flatbuffers::Table*>(table);
}

// Visits the parts of a model without trusting any offset. This closes two gaps
// of the generated verifier, which accepts a run of zeros as an empty table and
// skips what our schema leaves out. It also finds where that verifier failed.
class PartWalker {
 public:
  // With `verify_fields`, each part also goes through its generated verifier.
  // Without, the whole model has passed that already.
  PartWalker(flatbuffers::Verifier& verifier, bool verify_fields)
      : verifier_(verifier), verify_fields_(verify_fields) {}

  std::optional<Fault> Walk(const tflite::Model* model) {
    using tflite::Model;
    if (!IsInBounds(model)) return Fault{"the root table", model};
    if (auto fault = WalkList<tflite::OperatorCode>(
            model, Model::VT_OPERATOR_CODES, "operator code"))
      return fault;
    if (auto fault =
            WalkList<tflite::SubGraph>(model, Model::VT_SUBGRAPHS, "subgraph"))
      return fault;
    if (auto fault =
            WalkList<tflite::Buffer>(model, Model::VT_BUFFERS, "buffer"))
      return fault;
    if (auto fault =
            WalkList<tflite::Metadata>(model, Model::VT_METADATA, "metadata"))
      return fault;
    return WalkList<tflite::SignatureDef>(model, Model::VT_SIGNATURE_DEFS,
                                          "signature");
  }

 private:
  // `parent` is in bounds, and its field `slot` is a vector of `Part`.
  template <typename Part>
  std::optional<Fault> WalkList(const void* parent, voffset_t slot,
                                std::string_view name) {
    const auto list_fault = [&](const void* address) {
      return Fault{fmt::format("the {} list", name), address};
    };
    const uint8_t* field = AsTable(parent)->GetAddressOf(slot);
    if (field == nullptr) return std::nullopt;
    if (!Holds<uoffset_t>(field)) return list_fault(parent);
    const auto* list =
        AsTable(parent)
            ->GetPointer<const flatbuffers::Vector<flatbuffers::Offset<Part>>*>(
                slot);
    if (!verifier_.VerifyVector(list)) return list_fault(list);

    for (uoffset_t index = 0; index < list->size(); ++index) {
      const Part* part = list->Get(index);
      const bool in_bounds = verify_fields_ ? IsInBounds(part) : IsWhole(part);
      if (auto fault = in_bounds ? WalkInside(part) : std::nullopt) {
        fault->part = fmt::format("{} of {} {}", fault->part, name, index);
        return fault;
      }
      if (!in_bounds || (verify_fields_ && !part->Verify(verifier_))) {
        return Fault{fmt::format("{} {}", name, index), part};
      }
    }
    return std::nullopt;
  }

  std::optional<Fault> WalkInside(const tflite::SubGraph* subgraph) {
    using tflite::SubGraph;
    auto fault =
        WalkList<tflite::Tensor>(subgraph, SubGraph::VT_TENSORS, "tensor");
    if (fault) return fault;
    return WalkList<tflite::Operator>(subgraph, SubGraph::VT_OPERATORS,
                                      "operator");
  }

  std::optional<Fault> WalkInside(const tflite::Operator* op) {
    for (const voffset_t slot : {tflite::Operator::VT_BUILTIN_OPTIONS,
                                 tflite::Operator::VT_BUILTIN_OPTIONS_2}) {
      const uint8_t* field = AsTable(op)->GetAddressOf(slot);
      if (field == nullptr) continue;
      const void* options = Holds<uoffset_t>(field)
                                ? AsTable(op)->GetPointer<const void*>(slot)
                                : field;
      if (!IsInBounds(options)) return Fault{"the option table", options};
    }
    return std::nullopt;
  }

  static std::optional<Fault> WalkInside(const void* /*leaf*/) {
    return std::nullopt;
  }

  template <typename Scalar>
  bool Holds(const uint8_t* address) {
    return reinterpret_cast<uintptr_t>(address) % sizeof(Scalar) == 0 &&
           verifier_.VerifyFromPointer(address, sizeof(Scalar));
  }

  // Whether a table and its vtable, which starts with its own size and that of
  // the table, lie in the file.
  TOCO_INLINE_CALLS bool IsInBounds(const void* table) {
    const auto* start = static_cast<const uint8_t*>(table);
    if (!Holds<soffset_t>(start)) return false;
    const uint8_t* vtable = AsTable(table)->GetVTable();
    if (!Holds<voffset_t>(vtable)) return false;
    const auto vtable_bytes = ReadScalar<voffset_t>(vtable);
    return vtable_bytes % sizeof(voffset_t) == 0 &&
           verifier_.VerifyFromPointer(vtable, vtable_bytes) &&
           IsWhole(table) &&
           // Counts the table, so that sharing cannot make the walk endless.
           verifier_.VerifyComplexity() && verifier_.EndTable();
  }

  // The part of IsInBounds that the generated verifier does not check.
  TOCO_INLINE_CALLS bool IsWhole(const void* table) {
    const uint8_t* vtable = AsTable(table)->GetVTable();
    return ReadScalar<voffset_t>(vtable) >= 2 * sizeof(voffset_t) &&
           verifier_.VerifyFromPointer(
               static_cast<const uint8_t*>(table),
               ReadScalar<voffset_t>(vtable + sizeof(voffset_t)));
  }

  flatbuffers::Verifier& verifier_;
  bool verify_fields_;
};

TOCO_INLINE_CALLS bool VerifyFields(flatbuffers::Verifier& verifier) {
  return tflite::VerifyModelBuffer(verifier);
}

absl::Status Describe(const std::optional<Fault>& fault,
                      std::string_view file) {
  if (!fault) {
    return DamageError(
        "the model is cut short or damaged: its {} bytes are not a whole "
        "FlatBuffer",
        file.size());
  }
  const uint64_t offset = OffsetIn(file, fault->address);
  if (offset >= file.size()) {
    return DamageError(
        "the model is cut short or damaged: {} starts at byte {}, but the file "
        "has {} bytes",
        fault->part, offset, file.size());
  }
  return DamageError(
      "byte {}: the model is cut short or damaged: {} is not valid", offset,
      fault->part);
}

}  // namespace

absl::StatusOr<uint64_t> VerifyTflite(std::string_view file) {
  // In a file above 2 GB the FlatBuffer is only the head.
  const size_t size =
      std::min<size_t>(file.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  if (size < FLATBUFFERS_MIN_BUFFER_SIZE) return Describe(std::nullopt, file);
  // A table and the offset to it take 8 bytes, and we count each a few times.
  // So only a file that shares tables many times over reaches this cap, which
  // keeps the time linear in its size.
  flatbuffers::Verifier::Options options;
  options.max_tables = static_cast<uoffset_t>(size / 2);
  const tflite::Model* model = tflite::GetModel(file.data());

  flatbuffers::Verifier verifier(UnsignedData(file), size, options);
  if (!VerifyFields(verifier)) {
    flatbuffers::Verifier second(UnsignedData(file), size, options);
    return Describe(PartWalker(second, /*verify_fields=*/true).Walk(model),
                    file);
  }
  const auto fault = PartWalker(verifier, /*verify_fields=*/false).Walk(model);
  if (fault || verifier.GetComputedSize() == 0) return Describe(fault, file);
  return verifier.GetComputedSize();
}

}  // namespace toco_log
