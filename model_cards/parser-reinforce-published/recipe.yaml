extends: parser-bso-laso-all-published
objective: reinforce
action_scores: local
