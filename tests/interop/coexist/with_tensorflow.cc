#include <iostream>

#include "libtoco_log/model/load_model.h"

// From TensorFlow's C API.
extern "C" {
void* TF_NewStatus();
void* TF_NewGraph();
void* TF_NewImportGraphDefOptions();
void* TF_NewBufferFromString(const void* data, size_t size);
void TF_GraphImportGraphDef(void* graph, void* buffer, void* options,
                            void* status);
int TF_GetCode(void* status);
}

int main(int /*argc*/, char** argv) {
  const auto loaded = toco_log::LoadModel(argv[1]);
  void* status = TF_NewStatus();
  TF_GraphImportGraphDef(
      TF_NewGraph(),
      TF_NewBufferFromString(loaded->file.view().data(), loaded->file.size()),
      TF_NewImportGraphDefOptions(), status);
  std::cout << "TensorFlow read it with status " << TF_GetCode(status)
            << "; we count " << toco_log::CountOperators(loaded->model)
            << " ops\n";
}
