// The parts of a report that describe its models. Each puts the stages side by
// side where they fit, and takes only stages that have a model.

#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_MODEL_SECTIONS_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_MODEL_SECTIONS_H_

#include <span>

#include "libtoco_log/src/report/html/html.h"
#include "libtoco_log/src/report/html/stage.h"

namespace toco_log {

void AddTotalsSection(std::span<const Stage> stages, HtmlPage& page);

// Runs Graphviz's `dot` if that is installed.
void AddGraphSection(std::span<const Stage> stages, HtmlPage& page);

// How often each op occurs, as charts and as tables.
void AddOpsSection(std::span<const Stage> stages, HtmlPage& page);

// A row for each operator.
void AddOperatorsSection(std::span<const Stage> stages, HtmlPage& page);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_MODEL_SECTIONS_H_
