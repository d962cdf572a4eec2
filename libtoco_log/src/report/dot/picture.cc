#include "libtoco_log/src/report/dot/picture.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "libtoco_log/conversion/op_signature.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/conversion/log/op_kinds.h"

namespace toco_log {
namespace {

// `first_box` has the place of each subgraph's first operator.
void AddArrows(const Model& model, size_t group,
               const std::vector<size_t>& first_box, Picture& picture) {
  const Subgraph& subgraph = model.subgraphs[group];
  std::vector<std::optional<size_t>> source(subgraph.tensors.size());
  const auto add_port = [&](std::string_view role, int32_t index) {
    const Tensor& tensor = subgraph.tensors[index];
    picture.boxes.push_back(
        {.title = std::string(role).append(TypeText(tensor.type)),
         .name = tensor.name});
    return picture.boxes.size() - 1;
  };
  const auto connect = [&](int32_t tensor, size_t box) {
    if (tensor == kOmittedTensor || !source[tensor]) return;
    const std::optional<Shape>& shape = subgraph.tensors[tensor].shape;
    const std::string label = shape ? ShapeText(shape) : "";
    picture.arrows.push_back(
        {.from = *source[tensor], .to = box, .label = label});
  };
  for (size_t box = first_box[group]; const Operator& op : subgraph.operators) {
    for (const int32_t tensor : op.outputs) {
      if (tensor != kOmittedTensor) source[tensor] = box;
    }
    ++box;
  }
  if (group == 0) {
    for (const int32_t tensor : subgraph.inputs) {
      source[tensor] = add_port("input: ", tensor);
    }
    for (const int32_t tensor : subgraph.outputs) {
      connect(tensor, add_port("output: ", tensor));
    }
  }
  for (size_t box = first_box[group]; const Operator& op : subgraph.operators) {
    for (const int32_t tensor : op.inputs) connect(tensor, box);
    for (const int32_t callee : op.called_subgraphs) {
      if (model.subgraphs[callee].operators.empty()) continue;
      picture.arrows.push_back(
          {.from = box, .to = first_box[callee], .is_call = true});
    }
    ++box;
  }
}

// The number in an id such as "op00012" at the start of `text`.
std::optional<size_t> OperatorAt(std::string_view text) {
  return TakePrefix("op", text) ? TakeNumber<size_t>(text) : std::nullopt;
}

std::string_view QuotedAt(std::string_view text) {
  return text.starts_with('"') ? SplitOnce(text.substr(1), '"').first : "";
}

bool OnlyReadsVariable(const Picture::Box& box) {
  return box.kind == OpKind::kBuiltIn &&
         (box.title == "VarHandleOp" || box.title == "ReadVariableOp");
}

// Up to `count` boxes, the most relevant first.
std::vector<size_t> PickRelevantBoxes(const Picture& picture, size_t count) {
  std::vector<std::vector<size_t>> neighbours(picture.boxes.size());
  for (const Picture::Arrow& arrow : picture.arrows) {
    neighbours[arrow.from].push_back(arrow.to);
    neighbours[arrow.to].push_back(arrow.from);
  }
  std::vector<size_t> chosen;
  std::vector<bool> seen(picture.boxes.size());
  const auto choose = [&](size_t box) {
    if (chosen.size() == count || seen[box] ||
        OnlyReadsVariable(picture.boxes[box])) {
      return;
    }
    seen[box] = true;
    chosen.push_back(box);
  };
  // One of each refused, select or custom op, then repeats up to a quarter of
  // `count`.
  std::set<std::string_view> titles;
  for (const bool repeats : {false, true}) {
    for (size_t box = 0; box < seen.size(); ++box) {
      const Picture::Box& op = picture.boxes[box];
      if (!op.is_refused &&
          op.kind.value_or(OpKind::kBuiltIn) == OpKind::kBuiltIn)
        continue;
      if (repeats ? chosen.size() < count / 4 : titles.insert(op.title).second)
        choose(box);
    }
  }
  for (size_t next = 0, box = 0; box < seen.size(); ++box) {
    while (next < chosen.size())
      std::ranges::for_each(neighbours[chosen[next++]], choose);
    choose(box);
  }
  return chosen;
}

}  // namespace

Picture PictureOf(const Model& model) {
  Picture picture;
  const OpKinds kinds(model);
  std::vector<size_t> first_box;
  for (size_t group = 0; group < model.subgraphs.size(); ++group) {
    const Subgraph& subgraph = model.subgraphs[group];
    picture.groups.push_back(subgraph.name);
    first_box.push_back(picture.boxes.size());
    for (size_t index = 0; index < subgraph.operators.size(); ++index) {
      const Operator& op = subgraph.operators[index];
      picture.boxes.push_back(
          {.title = model.op_types[op.type].name,
           .name = std::string(OperatorName(subgraph, index)),
           .kind = kinds.At(group, index),
           .group = group});
    }
  }
  for (size_t group = 0; group < model.subgraphs.size(); ++group) {
    AddArrows(model, group, first_box, picture);
  }
  return picture;
}

std::optional<Picture> PictureOf(const LoggedOps& ops, std::string_view dot) {
  Picture picture;
  picture.groups.emplace_back();
  for (const LoggedOperator& op : ops.operators) {
    picture.boxes.push_back({.title = op.op, .kind = op.kind});
  }
  // Our edges join operators directly. TOCO's go through tensor nodes.
  std::set<size_t> declared;
  std::map<std::string_view, size_t> source_by_tensor;
  std::vector<std::pair<std::string_view, size_t>> uses;
  for (std::string_view line : Split(dot, '\n')) {
    line = TrimFront(line, " ");
    const std::optional<size_t> from = OperatorAt(line);
    const size_t arrow = line.substr(0, line.find(" [")).find(" -> ");
    const std::string_view target =
        arrow == std::string::npos ? "" : line.substr(arrow + 4);
    const std::optional<size_t> to = OperatorAt(target);
    if (std::max(from, to) >= picture.boxes.size()) return std::nullopt;
    if (from && to) {
      picture.arrows.push_back({.from = *from, .to = *to});
    } else if (from && target.empty()) {
      declared.insert(*from);
    } else if (from && !QuotedAt(target).empty()) {
      source_by_tensor[QuotedAt(target)] = *from;
      picture.boxes[*from].name = QuotedAt(target);
    } else if (to) {
      uses.emplace_back(QuotedAt(line), *to);
    }
  }
  for (const auto& [tensor, box] : uses) {
    if (!source_by_tensor.contains(tensor)) continue;
    picture.arrows.push_back({.from = source_by_tensor[tensor], .to = box});
  }
  if (declared.size() != picture.boxes.size()) return std::nullopt;
  return picture;
}

void RemoveNames(Picture& picture) {
  for (Picture::Box& box : picture.boxes) box.name.clear();
  for (std::string& group : picture.groups) group.clear();
}

void Crop(Picture& picture, size_t max_boxes) {
  std::vector<size_t> kept = PickRelevantBoxes(picture, max_boxes);
  std::ranges::sort(kept);
  std::vector<std::optional<size_t>> place(picture.boxes.size());
  std::vector<Picture::Box> boxes;
  for (const size_t box : kept) {
    place[box] = boxes.size();
    boxes.push_back(std::move(picture.boxes[box]));
  }
  picture.boxes = std::move(boxes);
  std::set<std::pair<size_t, size_t>> drawn;
  std::erase_if(picture.arrows, [&](const Picture::Arrow& arrow) {
    return !place[arrow.from] || !place[arrow.to] ||
           !drawn.emplace(arrow.from, arrow.to).second;
  });
  for (Picture::Arrow& arrow : picture.arrows) {
    arrow.from = *place[arrow.from];
    arrow.to = *place[arrow.to];
  }
}

}  // namespace toco_log
