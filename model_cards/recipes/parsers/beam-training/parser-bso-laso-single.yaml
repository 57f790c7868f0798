# Wiseman and Rush's method: one violator an update.
extends: parser-bso-laso-all
violations: highest
