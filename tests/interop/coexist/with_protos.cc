#include <iostream>

#include "libtoco_log/conversion/conversion_log.h"
#include "tensorflow/lite/toco/logging/toco_conversion_log.pb.h"

int main(int /*argc*/, char** argv) {
  const auto ours = toco_log::MakeConversionLog(*toco_log::LoadModel(argv[1]));
  toco::TocoConversionLog theirs;
  if (!theirs.ParseFromString(ours->SerializeAsString())) return 1;
  std::cout << theirs.GetDescriptor()->full_name() << " " << theirs.model_size()
            << "\n";
}
