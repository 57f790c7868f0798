"""The formats of the tools that work on derivations: ccg2lambda, Boxer, LangPro and lambeq."""
