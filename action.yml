name: predispatch
description: Check the plans and task packets that a change edits or breaks, and put the rulings on their lines.
branding:
  icon: check-square
  color: green

inputs:
  targets:
    description: Files or folders to assess, one a line. By default, the plans in the usual places and in the settings.
    default: ""
  changed:
    description: Assess only what the diff from this revision matters to. Empty assesses all the targets.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  only-new:
    description: Leave out packets that the diff carries out, and those that it neither edits nor breaks.
    default: "true"
  strict:
    description: Make every ruling but `held` block.
    default: "false"
  sarif-file:
    description: Also write the rulings to this file as SARIF.
    default: ""
  working-directory:
    description: The repository to check.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - name: Install predispatch
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/predispatch"
        "$RUNNER_TEMP/predispatch/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    # Inputs arrive as variables, so that none is ever read as shell code.
    - name: Assess
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TARGETS: ${{ inputs.targets }}
        CHANGED: ${{ inputs.changed }}
        ONLY_NEW: ${{ inputs.only-new }}
        STRICT: ${{ inputs.strict }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        assess=("$RUNNER_TEMP/predispatch/bin/predispatch" assess)
        # A push that starts a branch gives only zeros for the commit before it.
        if [[ -n "${CHANGED//0/}" ]]; then
          if ! git rev-parse --verify --quiet --end-of-options "$CHANGED^{commit}" >/dev/null; then
            git fetch --quiet --no-tags --end-of-options origin "$CHANGED"
            CHANGED=$(git rev-parse FETCH_HEAD)
          fi
          assess+=("--changed=$CHANGED")
          if [[ "$ONLY_NEW" == true ]]; then assess+=(--only-new); fi
        fi
        if [[ "$STRICT" == true ]]; then assess+=(--strict); fi
        targets=(--)
        while read -r target; do
          if [[ -n "$target" ]]; then targets+=("$target"); fi
        done <<<"$TARGETS"
        if [[ -n "$SARIF_FILE" ]]; then
          "${assess[@]}" --format sarif "${targets[@]}" >"$SARIF_FILE" 2>/dev/null || true
        fi
        "${assess[@]}" --format github "${targets[@]}"
