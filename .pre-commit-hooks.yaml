- id: toco-audit
  name: toco-audit
  description: Fails on a model that is damaged, or that breaks a rule. Needs toco-audit on the PATH.
  entry: toco-audit --hash none --changed
  language: system
  # Content decides what holds a model, so every changed file is looked at.
  files: ''
  require_serial: true
