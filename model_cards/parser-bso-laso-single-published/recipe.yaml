extends: parser-bso-laso-all-published
violations: highest
