// This folder draws a model's graph for Graphviz.
//
// A graph as boxes and arrows, ready to be drawn.

#ifndef LIBTOCO_LOG_SRC_REPORT_DOT_PICTURE_H_
#define LIBTOCO_LOG_SRC_REPORT_DOT_PICTURE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/model/model.h"
#include "libtoco_log/src/conversion/log/logged_ops.h"

namespace toco_log {

struct Picture {
  struct Box {
    std::string title;
    // A node's or a tensor's name.
    std::string name = {};
    // Absent for an input or an output of the model.
    std::optional<OpKind> kind = {};
    size_t group = 0;
    // Whether a runtime refuses the operator.
    bool is_refused = false;
  };

  struct Arrow {
    size_t from = 0;
    size_t to = 0;
    std::string label = {};
    // True if the arrow leads to a called subgraph.
    bool is_call = false;
  };

  // The operators come first, in the order of a log's `op_list`.
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
  // The name of each subgraph.
  std::vector<std::string> groups;
};

// Constants are left out.
Picture PictureOf(const Model& model);

// Takes the arrows from the .dot file that TOCO or `wrap` left beside a log.
// Nothing if it does not have that log's operators.
std::optional<Picture> PictureOf(const LoggedOps& ops, std::string_view dot);

// Removes the names of nodes, tensors and subgraphs.
void RemoveNames(Picture& picture);

// Keeps up to `max_boxes`: select and custom ops with what is near them, or
// else the start of the graph. Ops that only read variables are always dropped.
void Crop(Picture& picture, size_t max_boxes);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_DOT_PICTURE_H_
