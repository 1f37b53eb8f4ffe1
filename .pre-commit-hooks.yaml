- id: predispatch
  name: predispatch
  description: Check the plans in a commit against the repository.
  entry: predispatch hook pre-commit
  language: python
  files: '\.(md|markdown|json|jsonl)$'
  require_serial: true
