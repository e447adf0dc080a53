# From the checkout:  micromamba create -f environment.yml && micromamba activate figaudit
name: figaudit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.14
  - tesseract >=5
  - pip
  - pip:
      - --requirement requirements/run.txt
      - --editable .
