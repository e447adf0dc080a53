name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install a one-node SLURM
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends slurm-wlm munge iproute2
      # The cluster test makes a private network namespace, which takes root.
      - name: Lint and test
        run: sudo env "PATH=$PATH" CI=true ./run test
