name: figaudit
description: Fail when a text disagrees with its figure.
branding:
  icon: bar-chart-2
  color: blue
inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  fail-on:
    description: Any of contradicted, conflict and unreadable, with commas between them. Empty never fails.
    default: contradicted
  min-coverage:
    description: Fail a text of which less than this share could be checked.
  baseline:
    description: An earlier findings.jsonl. Only new findings fail.
  corrections:
    description: A review.csv with values filled in.
  config:
    description: A YAML file with further settings.
  out:
    description: The folder for the report.
    default: results
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install figaudit and Tesseract
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/figaudit"
        "$RUNNER_TEMP/figaudit/bin/pip" install --quiet -r "$GITHUB_ACTION_PATH/requirements/run.txt" "$GITHUB_ACTION_PATH"
        command -v tesseract || { sudo apt-get update -qq && sudo apt-get install -y -qq tesseract-ocr; }
    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/figaudit-cache
        key: figaudit-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: figaudit-${{ runner.os }}-
    - name: Check
      shell: bash
      env:
        FIGAUDIT_CACHE: ${{ runner.temp }}/figaudit-cache
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        MIN_COVERAGE: ${{ inputs.min-coverage }}
        BASELINE: ${{ inputs.baseline }}
        CORRECTIONS: ${{ inputs.corrections }}
        CONFIG: ${{ inputs.config }}
        OUT: ${{ inputs.out }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        "$RUNNER_TEMP/figaudit/bin/figaudit" cache --prune
        "$RUNNER_TEMP/figaudit/bin/figaudit" run "${paths[@]}" --out "$OUT" \
          ${FAIL_ON:+--fail-on "$FAIL_ON"} ${MIN_COVERAGE:+--min-coverage "$MIN_COVERAGE"} \
          ${BASELINE:+--baseline "$BASELINE"} ${CORRECTIONS:+--corrections "$CORRECTIONS"} ${CONFIG:+--config "$CONFIG"}
    # A failed gate must not cost the next run its readings.
    - if: always()
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/figaudit-cache
        key: figaudit-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
