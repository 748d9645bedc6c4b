channels:
  - conda-forge
  - nodefaults
dependencies:
  - pyarrow=23.0.1
