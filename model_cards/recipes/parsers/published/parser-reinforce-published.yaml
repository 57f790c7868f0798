# Disc-REINFORCE of Stanojević and Steedman (2020). Give parser-disc-published as --init.
extends: parser-bso-laso-all-published
objective: reinforce
action_scores: local
