#include "libtoco_log/src/report/html/report_page.h"

#include <optional>
#include <utility>
#include <vector>

#include "libtoco_log/src/model/layer_names.h"
#include "libtoco_log/src/report/dot/picture.h"
#include "libtoco_log/src/report/html/device_section.h"
#include "libtoco_log/src/report/html/html.h"
#include "libtoco_log/src/report/html/model_sections.h"
#include "libtoco_log/src/report/html/stage.h"
#include "libtoco_log/src/report/html/status_section.h"
#include "libtoco_log/src/report/text/check_view.h"

namespace toco_log {
namespace {

Stage MakeStage(std::string title, const Conversion::Side& side,
                bool is_private) {
  Stage stage;
  stage.title = std::move(title);
  stage.source = &side.source;
  stage.ops =
      ReadLoggedOps(side.source.log,
                    side.source.loaded ? &side.source.loaded->model : nullptr);
  stage.picture = side.source.loaded ? PictureOf(side.source.loaded->model)
                                     : PictureOf(stage.ops, side.dot);
  stage.has_names = !is_private;
  if (stage.picture && is_private) RemoveNames(*stage.picture);
  if (stage.picture && stage.IsTfliteModel()) {
    const LayerNames names(side.source.loaded->model);
    for (Picture::Box& box : stage.picture->boxes) {
      if (box.kind) box.name = names.Shorten(box.name);
    }
  }
  return stage;
}

}  // namespace

std::string RenderReportPage(const Conversion& conversion,
                             const ReportOptions& options) {
  std::vector<Stage> stages;
  if (conversion.before) {
    stages.push_back(
        MakeStage("Before", *conversion.before, options.is_private));
  }
  stages.push_back(MakeStage(conversion.before ? "After" : "Model",
                             conversion.after, options.is_private));

  const std::string name = NameModel(stages);
  HtmlPage page("Conversion report" + (name.empty() ? "" : ": " + name));
  AddIdentities(stages, page);
  AddStatusSection(stages, conversion, page);
  std::erase_if(stages, [](const Stage& stage) { return !stage.HasModel(); });
  if (stages.empty()) return page.Render();

  std::optional<DeviceCheck> check =
      conversion.after.source.loaded ? options.check : std::nullopt;
  if (check) {
    ShortenNames(conversion.after.source.loaded->model, {&*check, 1});
    AddDeviceVerdict(*check, page);
    MarkRefusedNodes(*check, *stages.back().picture);
  }
  AddTotalsSection(stages, page);
  AddGraphSection(stages, page);
  if (check) AddDeviceDetails(*check, page);
  AddOpsSection(stages, page);
  AddOperatorsSection(stages, page);
  return page.Render();
}

}  // namespace toco_log
