# Patterns of Penn trees. A language model wrote them, and the everyday clauses of scenes.mrg.
#
# <name> is one of the choices of that rule, each as likely as the next. A rule is a list, or a string of words.
# Any other <path> is a part drawn from the treebank, and is the same wherever it stands in one example. It starts with
#   a kind of clause (see stock.py), `act` or `any` for a mixture of kinds, `person`, `opener`, `adverbial` or `sentence`,
# and goes on with the attributes in phrases.py or with
#   twin     a clause with the same verb          quality  an adjective that suits the noun
#   kin      another verb that takes that object  be       is, are, was or were
# A 2 or 3 after a name draws another of the same kind.
#
# Each construction is followed by its look-alikes: sentences that begin or end alike and have the plain reading.

shares:
  gapping: 12
  like_gapping: 5
  clusters: 12
  like_clusters: 4
  parasitic: 6
  like_parasitic: 4
  shared_objects: 7
  under_adjectives: 8
  like_under_adjectives: 5
  infinitival: 4
  like_infinitival: 2
  extraction: 3
  clefts: 2
  topicalisation: 5
  questions: 4
  bounds: 4
  comparatives: 4
  conditionals: 3
  participles: 4
  reduced_relatives: 10
  missing_commas: 4
  headlines: 9

# These are whole sentences. The others are the insides of a clause, and take the place of @ in a `frame`.
whole: [topicalisation, questions, headlines]

rules:
  frame:
    - (S @ (. .))
    - (S @ (. .))
    - (S @ (. .))
    - (S @ (. .))
    - (S @ (. .))
    - (S @ (. .))
    - (S @)
    - (S <opener.whole> <maybe_comma> (S @) (. .))
    - (S <opener.whole> (, ,) (S @) (. .))
    - (S (NP-SBJ <person3>) (VP (VBD <said>) (SBAR <that> (S @))) (. .))
    - (S (SBAR-ADV (IN <because>) (S (NP-SBJ <any3.subject>) (VP <any3.verb> <any3.rest>))) (, ,) (S @) (. .))

  gapping:
    - <two_objects>
    - <two_objects>
    - <two_objects>
    - <two_objects>
    - <two_objects>
    - >-
      (S (NP-SBJ=1 <person>) (VP <transitive.past> (NP=2 <transitive.object.full>))) (, ,)
      (S (NP-SBJ=1 <person2.full>) (VP (NP=2 <transitive.twin.object.full>))) <and>
      (S (NP-SBJ=1 <transitive.twin.subject.full>) (VP (NP=2 <transitive.twin2.object.full>)))
    - >-
      (S (NP-SBJ=1 <transitive.subject>) (VP (MD <modal>) (VP <transitive.base> (NP=2 <transitive.object.full>))))
      <and> (S (NP-SBJ=1 <transitive.twin.subject.full>) <gap_comma> (VP (NP=2 <transitive.twin.object.full>)))
    - >-
      (S (NP-SBJ=1 <transitive.subject>)
      (VP <transitive.subject.has> (VP <transitive.participle> (NP=2 <transitive.object.full>))))
      <and> (S (NP-SBJ=1 <transitive.twin.subject.full>) (VP (NP=2 <transitive.twin.object.full>)))
    - >-
      (S (NP-SBJ=1 <transitive.subject>) (VP (VBD <wanted>) (S (NP-SBJ (-NONE- *PRO*))
      (VP (TO to) (VP <transitive.base> (NP=2 <transitive.object.full>))))))
      <and> (S (NP-SBJ=1 <transitive.twin.subject.full>) (VP (NP=2 <transitive.twin.object.full>)))
    - <two_prepositions>
    - >-
      (S (NP-SBJ=1 <person>) (VP (VBD <laughed>) (PP-TMP=2 <on_a_day>))) <and>
      (S (NP-SBJ=1 <recipient>) (VP (PP-TMP=2 <on_a_day>)))
    - >-
      (S (NP-SBJ=1 <person>) (VP (VBD <went>) (PP-CLR=2 (TO to) (NP <somewhere>)))) <and>
      (S (NP-SBJ=1 <recipient>) <gap_comma> (VP (PP-CLR=2 (TO to) (NP <somewhere>))))
    - >-
      (S (NP-SBJ=1 <recipient>) (VP <transitive.past> (NP=2 (CD <number>) <transitive.object.plural>))) <and>
      (S (NP-SBJ=1 <recipient>) (VP (NP=2 (CD <number>))))
    - >-
      (S (NP-SBJ=1 <placed.subject>) (VP <placed.verb> (NP=3 <placed.object.full>) <placed.remnant>)) <and>
      (S (NP-SBJ=1 <recipient>) (VP (NP=3 <placed.twin.object.full>) <placed.twin.remnant>))
    - >-
      (S (NP-SBJ=1 <linking.subject>) (VP <linking.verb> (<linking.object.label>=2 <linking.object>))) <and>
      (S (NP-SBJ=1 <linking.twin.subject.full>) <gap_comma> (VP (<linking.object.label>=2 <linking.twin.object>)))
  two_objects:
    - >-
      (S (NP-SBJ=1 <transitive.subject>) (VP <transitive.verb> (NP=2 <transitive.object.full>))) <and>
      (S (NP-SBJ=1 <transitive.twin.subject.full>) <gap_comma> (VP (NP=2 <transitive.twin.object.full>)))
    - >-
      (S (NP-SBJ=1 <person>) (VP <transitive.past> (NP=2 <transitive.object.full>))) <and>
      (S (NP-SBJ=1 <person2.full>) (VP (NP=2 <transitive.twin.object.full>)))
    - >-
      (S (NP-SBJ=1 <name>) (VP <transitive.past> (NP=2 <transitive.object.full>))) <and>
      (S (NP-SBJ=1 <name>) (VP (NP=2 <twin_object>)))
    - >-
      (S (NP-SBJ=1 <contrasted>) (VP <transitive.past> (NP=2 <transitive.object.full>))) <and>
      (S (NP-SBJ=1 <contrast>) (VP (NP=2 <twin_object>)))
  two_prepositions:
    - >-
      (S (NP-SBJ=1 <prepositional.subject>) (VP <prepositional.verb> <prepositional.remnant>)) <and>
      (S (NP-SBJ=1 <prepositional.twin.subject.full>) (VP <prepositional.twin.remnant>))
  somewhere: [(NNP <city>), (DT the) (NN <place>)]
  twin_object: [<transitive.twin.object.full>, <transitive.twin.object.full>, <transitive.twin.object.plural>]
  contrasted: [(DT some), (DT some) (NNS <people>), (DT the) (NNS <people>), (PRP I), (PRP he), (CD one) (NN <role>)]
  contrast: [(NNS others), (DT the) (NNS <people>), (PRP$ <my>) (NN <role>), (PRP she), (DT the) (JJ other), (DT another)]
  like_gapping:
    - >-
      (S (NP-SBJ <transitive.subject>) (VP <transitive.verb> <transitive.rest>)) <and>
      (S (NP-SBJ <transitive.twin.subject>) (VP <transitive.twin.verb> <transitive.twin.rest>))
    - >-
      (S (NP-SBJ <name>) (VP <transitive.past> <transitive.rest>)) <and>
      (S (NP-SBJ <name>) (VP <any.past> <any.rest>))
    - (S (NP-SBJ <person>) (VP <transitive.past> <transitive.rest>)) <and> (S (NP-SBJ <name>) (VP <left>))
    - (S (NP-SBJ <name>) (VP <transitive.past> <transitive.rest>)) <and> (S (NP-SBJ <name>) (VP (VBZ <sings>)))
    - (NP-SBJ <transitive.subject>) (VP <transitive.verb> (NP <transitive.object.whole> (CC and) (NP <twin_object>)))
    - (NP-SBJ <name>) (VP <transitive.past> (NP <transitive.object.whole> (CC and) (NP <twin_object>)))
    - >-
      (NP-SBJ <name>) (VP <transitive.past> (NP <transitive.object.whole> (CC and)
      (NP <transitive.twin.object.quality> <transitive.twin.object.plural>)))
    - >-
      (NP-SBJ <person>) (VP <transitive.past> (NP <transitive.object.whole> (CC and)
      (NP (NP <name> (POS 's)) <transitive.twin.object.bare>)))
    - (NP-SBJ <name>) (VP (VBD <thanked>) (NP (NP <name>) (CC and) (NP <name>)) <maybe_adverbial>)
    - >-
      (NP-SBJ <transitive.subject>) (VP <transitive.verb>
      (NP <transitive.object.whole> (CC and) (NP <twin_object>)) <adverbial.whole>)

  clusters:
    - <two_gifts>
    - <two_gifts>
    - <two_gifts>
    - <two_gifts>
    - >-
      (NP-SBJ <ditransitive.subject>) (VP (VP <ditransitive.verb> (NP=1 <ditransitive.object>) <ditransitive.remnant>)
      (, ,) (VP (NP=1 <name>) <ditransitive.twin.remnant>) <and>
      (VP (NP=1 <ditransitive.twin.object.full>) <ditransitive.twin2.remnant>))
    - >-
      (NP-SBJ <person>) (VP (MD <modal>) (VP (VP <ditransitive.base> (NP=1 <name>) <ditransitive.remnant>) <and>
      (VP (NP=1 <recipient>) <ditransitive.twin.remnant>)))
    - <two_placings>
    - <two_placings>
    - <two_placings>
    - >-
      (NP-SBJ <person>) (VP (VP (VBD <gave>) (NP=1 <thing>) (PP-DTV=2 (TO to) (NP <recipient>))) <and>
      (VP (NP=1 <thing2>) (PP-DTV=2 (TO to) (NP <name>))))
    - <two_times>
    - <two_times>
  two_gifts:
    - >-
      (NP-SBJ <ditransitive.subject>) (VP (VP <ditransitive.verb> (NP=1 <ditransitive.object>) <ditransitive.remnant>)
      <and> (VP (NP=1 <ditransitive.twin.object.full>) <ditransitive.twin.remnant>))
    - >-
      (NP-SBJ <person>) (VP (VP (VBD <gave>) (NP=1 <name>) (NP=2 <thing>)) <and> (VP (NP=1 <name>) (NP=2 <thing2>)))
    - >-
      (NP-SBJ <person>) (VP (VP (VBD <gave>) (NP=1 <recipient>) (NP=2 <ditransitive.second>)) <and>
      (VP (NP=1 <recipient>) (NP=2 <ditransitive2.second>)))
    - >-
      (NP-SBJ <person>) (VP (VP (VBD <gave>) (NP=1 <recipient>) (NP=2 <bare_thing>)) <and>
      (VP (NP=1 <recipient>) (NP=2 <bare_thing2>)))
    - >-
      (NP-SBJ <person>) (VP (VBD had) (VP (VP (VBN <given_to>) (NP=1 <recipient>) (NP=2 <thing>)) <and>
      (VP (NP=1 (PRP$ <my>) (NNS <people>)) (NP=2 <bare_thing2>))))
  bare_thing: [<transitive.object.plural>, (NN <mass>), <thing>]
  bare_thing2: [<transitive.twin.object.plural>, (NN <mass>), <transitive2.object.quality> <transitive2.object.plural>]
  two_placings:
    - >-
      (NP-SBJ <placed.subject>) (VP (VP <placed.verb> (NP=1 <placed.object>) <placed.remnant>) <and>
      (VP (NP=1 <placed.twin.object.full>) <placed.twin.remnant>))
  two_times:
    - >-
      (NP-SBJ <transitive.subject>) (VP (VP <transitive.verb> (NP=1 <transitive.object.full>) (PP-TMP=2 <on_a_day>))
      <and> (VP (NP=1 <twin_object>) (PP-TMP=2 <on_a_day>)))
    - >-
      (NP-SBJ <transitive.subject>) (VP (VP <transitive.verb> (NP=1 <transitive.object.full>) (PP-LOC=2 <in_a_place>))
      <and> (VP (NP=1 <twin_object>) (PP-LOC=2 <in_a_place>)))
    - >-
      (NP-SBJ <person>) (VP (VP (VBD <thanked>) (NP=1 <name>) (NP-TMP=2 <today>)) <and>
      (VP (NP=1 <recipient>) (NP-TMP=2 <today>)))
    - >-
      (NP-SBJ <person>) (VP (VP <transitive.past> (NP=1 <transitive.object.full>) (ADVP-MNR=2 (RB <slowly>))) <and>
      (VP (NP=1 <twin_object>) (ADVP-MNR=2 (RB <slowly>))))
  thing: [<transitive.object.indefinite>, <transitive.object.common>]
  thing2: [<transitive.twin.object.indefinite>, <transitive2.object.common>]
  someone: [<name>, (DT the) (NN <role>), (PRP$ <my>) (NN <role>)]
  recipient: [<someone>, <someone>, <someone>, (DT the) (NNS <people>)]
  like_clusters:
    - >-
      (NP-SBJ <ditransitive.subject>) (VP <ditransitive.verb> <ditransitive.object.whole>
      (NP <ditransitive.second.whole> (CC and) <ditransitive.twin.second.whole>))
    - (NP-SBJ <person>) (VP (VBD <gave>) (NP <name>) (NP (NP <thing>) (CC and) (NP <thing2>)))
    - (NP-SBJ <person>) (VP (VBD <gave>) (NP (NP <name>) (CC and) (NP <recipient>)) (NP <thing>))
    - >-
      (S (NP-SBJ <person>) (VP (VBD <gave>) (NP <name>) (NP <thing>))) <and>
      (S (NP-SBJ <name>) (VP <any.past> <any.rest>))
    - (NP-SBJ <person>) (VP (VP (VBD <gave>) (NP <name>) (NP <thing>)) (CC and) (VP <any.past> <any.rest>))
    - (NP-SBJ <person>) (VP (VBD <gave>) (NP (NP <thing>) (CC and) (NP <thing2>)) (PP-DTV (TO to) (NP <recipient>)))
    - (NP-SBJ <person>) (VP (VBD <gave>) (NP <thing>) (PP-DTV (TO to) (NP (NP <name>) (CC and) (NP <recipient>))))
    - >-
      (NP-SBJ <placed.subject>) (VP <placed.verb>
      (NP <placed.object.whole> (CC and) (NP <placed.twin.object.full>)) <placed.second.whole>)

  # The gap of the rules whose names start with `lacking` stands for <act.object>.
  lacking:
    - (NP-SBJ <act.subject>) (VP <act.verb> <act.extracted>)
    - (NP-SBJ <person>) (VP (MD <modal>) (VP <act.base> <act.extracted>))
    - (NP-SBJ <person>) (VP (VBD had) (VP <act.participle> <act.extracted>))
  lacking_far:
    - (NP-SBJ <person2>) (VP (VBD <said>) (SBAR <that> (S <lacking>)))
    - (NP-SBJ (PRP <we>)) (VP (VBP <think>) (SBAR <that> (S <lacking>)))
    - >-
      (NP-SBJ (PRP <we>)) (VP (VBP <think>) (SBAR <that> (S (NP-SBJ <name>) (VP (VBD <said>) (SBAR <that> (S <lacking>))))))
    - (NP-SBJ <person>) (VP (VBD <wanted>) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <act.base> <act.extracted>))))
    - >-
      (NP-SBJ <person>) (VP (VBD <persuaded>) (NP <recipient>)
      (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <act.base> <act.extracted>))))
    - (NP-SBJ <person2>) (VP (VBD told) (NP <recipient>) (SBAR <that> (S <lacking>)))
  lacking_twice:
    - (NP-SBJ <act.subject>) (VP <act.verb> <act.extracted> <without_it>)
    - (NP-SBJ <person>) (VP <act.past> <act.extracted> <without_it>)
    - (NP-SBJ <person>) (VP (MD <modal>) (VP <act.base> <act.extracted> <without_it>))
  lacking_in_both:
    - (S (NP-SBJ <act.subject>) (VP <act.verb> <act.extracted>)) <and> (S (NP-SBJ <person2>) (VP <act.kin.past> <act.kin.extracted>))
    - (S (NP-SBJ <name>) (VP <act.past> <act.extracted>)) <and> (S (NP-SBJ <name>) (VP <act.kin.past> <act.kin.extracted>))
    - (NP-SBJ <person>) (VP (VP <act.past> <act.extracted>) (CC <but>) (VP <act.kin.past> <act.kin.extracted>))
  without_it:
    - (PP (IN <without>) (S-NOM (NP-SBJ (-NONE- *PRO*)) (VP <act.kin.gerund> <act.kin.extracted>)))
    - (PP (IN <without>) (S-NOM (NP-SBJ (-NONE- *PRO*)) (VP <act.kin.gerund> <act.kin.extracted>)))
    - (PP (IN <without>) (S-NOM (NP-SBJ (-NONE- *PRO*)) (VP (VBG <checking>) (NP (-NONE- *T*-1)))))
    - (PP (IN <without>) (S-NOM (NP-SBJ (-NONE- *PRO*)) (VP (VBG <checking>) (NP (-NONE- *T*-1)) (ADVP (RB <first>)))))
    - (PP (IN without) (S-NOM (NP-SBJ (-NONE- *PRO*)) (ADVP (RB <even>)) (VP <act.kin.gerund> <act.kin.extracted>)))
  without_a_gap:
    - (PP (IN <without>) (S-NOM (NP-SBJ (-NONE- *PRO*)) (VP (VBG <hesitating>))))
    - (PP (IN <without>) (S-NOM (NP-SBJ (-NONE- *PRO*)) (VP <any.gerund> <any.rest>)))
    - (PP (IN <without>) (NP (NN <delay>)))

  # A relative clause on <act.object> is the `_start` of one of these, the clause's insides, and the matching `_end`.
  as_subject_start: ["(NP-SBJ (NP <act.object.definite>) (SBAR <which> (S"]
  as_subject_end:
    - "))) (VP <act.object.be> (ADJP-PRD <act.object.quality>))"
    - "))) (VP <act.object.was> (VP <act.kin2.participle> <act.kin2.passive>))"
    - "))) (VP <vanished>)"
  as_object_start:
    - (NP-SBJ <act.kin2.subject>) (VP <act.kin2.past> (NP (NP <act.object.common>) (SBAR <which> (S
    - (NP-SBJ (DT <this>)) (VP (VBZ is) (NP-PRD (NP <act.object.singular.definite>) (SBAR <which> (S
    - (NP-SBJ <person3>) (VP (VBD <found>) (NP (NP <act.object.definite>) (SBAR <which> (S
  as_object_end: ["))))"]

  parasitic:
    - <as_subject_start> <lacking_twice> <as_subject_end>
    - <as_object_start> <lacking_twice> <as_object_end>
    - <as_object_start> <lacking_twice> <as_object_end>
    - >-
      (NP-SBJ <person3>) (VP (VBD <asked>) (SBAR (WHNP-1 (WDT <which_one>) <act.object.bare>) (S <lacking_twice>)))
  like_parasitic:
    - <as_subject_start> (NP-SBJ <person>) (VP <act.past> <act.extracted> <without_a_gap>) <as_subject_end>
    - <as_object_start> (NP-SBJ <person>) (VP <act.past> <act.extracted> <without_a_gap>) <as_object_end>
    - <as_object_start> (NP-SBJ <person>) (VP <act.past> <act.extracted> <without_a_gap>) <as_object_end>
    - (NP-SBJ <act.subject>) (VP <act.verb> <act.rest> <without_a_gap>)
    - >-
      (NP-SBJ <act.subject>) (VP <act.verb> <act.rest>
      (PP (IN <without>) (S-NOM (NP-SBJ (-NONE- *PRO*)) (VP <act.kin.gerund> <act.kin.resumed>))))

  shared_objects:
    - >-
      (S (NP-SBJ <act.subject>) (VP <act.verb> <act.shared>)) (, ,) (CC <but>)
      (S (NP-SBJ <person2>) (VP <act.kin.past> <act.kin.shared>)) (, ,) (NP-2 <act.object.full>)
    - >-
      (S (NP-SBJ <name>) (VP <act.past> <act.shared>)) (, ,) (CC <but>)
      (S (NP-SBJ <name>) (VP <act.kin.past> <act.kin.shared>)) (, ,) (NP-2 <act.object.full>)
    - >-
      (S (NP-SBJ <person>) (VP <act.past> <act.shared>)) (CC <but>)
      (S (NP-SBJ <person2>) (VP <act.kin.past> <act.kin.shared>)) (NP-2 <act.object.full>)
    - >-
      (S (NP-SBJ <name>) (VP <act.past> <act.shared>)) (CC and)
      (S (NP-SBJ <recipient>) (VP <act.kin.past> <act.kin.shared>)) (NP-2 <act.object.full>)
    - >-
      (S (NP-SBJ <person>) (VP (VBD had) (VP <act.participle> <act.shared>))) (, ,) (CC <but>)
      (S (NP-SBJ <person2>) (VP (MD <modal>) (VP <act.kin.base> <act.kin.shared>))) (, ,) (NP-2 <act.object.full>)
    - >-
      (NP-SBJ <person>) (VP (VP <act.past> <act.shared>) (CC <but>)
      (VP (MD <modal>) (VP <act.kin.base> <act.kin.shared>)) (NP-2 <act.object.full>))
    - <as_subject_start> <lacking_in_both> <as_subject_end>
    - <as_object_start> <lacking_in_both> <as_object_end>
    - <as_object_start> <lacking_in_both> <as_object_end>
    # Look-alikes.
    - (S (NP-SBJ <person>) (VP <left>)) <and> (S (NP-SBJ <act.subject>) (VP <act.past> <act.rest>))
    - (S (NP-SBJ <name>) (VP <left>)) <and> (S (NP-SBJ <name>) (VP <act.past> <act.rest>))

  to_do:
    - (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <act.base> <act.extracted>))))
    - (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <act.base> <act.extracted>))))
    - (SBAR (WHNP-1 (-NONE- 0)) (IN for) (S (NP-SBJ <doer>) (VP (TO to) (VP <act.base> <act.extracted>))))
  to_do_it: ["(VP (TO to) (VP <any.base> <any.rest>))", "(VP (TO to) (VP <any.base> <any.rest>))", "(VP (TO to) (VP (VB <vote>)))"]
  doer: [<person.as_object>, <recipient>, (NNS <people>), (PRP <us>)]
  undergoer:
    - (NP-SBJ <act.object.definite>) (VP <act.object.be>
    - (NP-SBJ <act.object.full>) (VP <act.object.be>
    - (NP-SBJ <act.object.as_subject>) (VP <act.object.be>
    - (NP-SBJ <act.object.definite>) (VP (VBD <seemed>)
    - (NP-SBJ (PRP it)) (VP (VBZ is)
  under_adjectives:
    - <undergoer> (ADJP-PRD <maybe_very> (JJ <easy>) <to_do>))
    - <undergoer> (ADJP-PRD <maybe_very> (JJ <easy>) <to_do>))
    - <undergoer> (ADJP-PRD <too> <act.object.quality> <to_do>))
    - <undergoer> (ADJP-PRD <too> <act.object.quality> <to_do>))
    - <undergoer> (ADJP-PRD (RB too) (JJ <heavy>) <to_do>))
    - <undergoer> (ADJP-PRD <act.object.quality> (RB enough) <to_do>))
    - <undergoer> (ADJP-PRD (JJ <heavy>) (RB enough) <to_do>))
    - <undergoer> <not> (ADJP-PRD <act.object.quality> (RB enough) <to_do>))
    - (NP-SBJ <act.object.definite>) (VP (MD <modal>) (VP (VB be) (ADJP-PRD <maybe_very> (JJ <easy>) <to_do>)))
    - (NP-SBJ <someone>) (VP (VBZ is) (ADJP-PRD (JJ <easy>) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) <please>)))))
    - >-
      (NP-SBJ (DT <this>)) (VP (VBZ is) (NP-PRD (NP (DT the) (JJS <best>) <act.object.singular.bare>) <to_do>))
  please:
    - (VP (VB <convince>) (NP (-NONE- *T*-1)))
    - (VP (VB <talk>) (PP-CLR (IN with) (NP (-NONE- *T*-1))))
  like_under_adjectives:
    - (NP-SBJ <person>) (VP <person.be> (ADJP-PRD <too> (JJ <tired>) (S (NP-SBJ (-NONE- *PRO*)) <to_do_it>)))
    - (NP-SBJ <someone>) (VP (VBD was) (ADJP-PRD (RB too) (JJ <tired>) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB <vote>))))))
    - (NP-SBJ <person>) (VP <person.be> (ADJP-PRD (JJ <brave>) (RB enough) (S (NP-SBJ (-NONE- *PRO*)) <to_do_it>)))
    - (NP-SBJ <person>) (VP <person.be> (ADJP-PRD <maybe_very> (JJ <eager>) (S (NP-SBJ (-NONE- *PRO*)) <to_do_it>)))
    - >-
      (NP-SBJ <act.object.definite>) (VP <act.object.be> (ADJP-PRD (RB too) <act.object.quality>
      (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB <last>))))))
    - >-
      (NP-SBJ <act.object.definite>) (VP <act.object.be> (ADJP-PRD (JJ <heavy>) (RB enough)
      (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <any.base> <any.rest>)))))
    - (NP-SBJ (NP (PRP it)) (S (-NONE- *EXP*-4))) (VP (VBZ is) (ADJP-PRD (JJ <easy>)) (S-4 (NP-SBJ (-NONE- *PRO*)) <to_do_it>))
    - >-
      (NP-SBJ (NP (PRP it)) (SBAR (-NONE- *EXP*-4))) (VP (VBD was) (ADJP-PRD (JJ <easy>))
      (SBAR-4 (IN for) (S (NP-SBJ <doer>) <to_do_it>)))

  infinitival:
    - (NP-SBJ <person2>) (VP (VBD <needed>) (NP (NP <act.object.indefinite>) <to_do>))
    - (NP-SBJ <act.kin.subject>) (VP (VBD <needed>) (NP (NP <act.object.indefinite>) <to_do>))
    - (NP-SBJ <person2>) (VP (VBD <needed>) (NP (NP (NN <something>)) <to_do>))
    - (NP-SBJ (EX there)) (VP <act.object.be> (NP-PRD (NP <act.object.indefinite>) <to_do>))
    - (NP-SBJ (NP (DT the) (JJS <best>) <act.object.bare>) <to_do>) (VP <act.object.be> (ADJP-PRD <act.object.quality>))
    - (NP-SBJ <person>) (VP (VBD <needed>) (NP (NP <oblique.object.indefinite>) <to_do_with>))
    - (NP-SBJ <person>) (VP (VBD <needed>) (NP (NP <prepositional.object.indefinite>) <to_sit_on>))
    - (NP-SBJ <person>) (VP (VBD <needed>) (NP (NP (DT a) (NN <tool>)) <with_it>))
    - (NP-SBJ (DT <this>)) (VP (VBZ is) (NP-PRD (NP (DT <a>) (NN <tool>)) <with_it>))
    - (NP-SBJ <person>) (VP (VBD <needed>) (NP (NP (DT a) (NN <place>)) <in_it>))
  to_do_with: ["(SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <oblique.base> <oblique.extracted>))))"]
  to_sit_on:
    - (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <prepositional.base> <prepositional.extracted>))))
  with_it:
    - >-
      (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*))
      (VP (TO to) (VP <transitive.base> <transitive.rest> (PP (IN with) (NP (-NONE- *T*-1)))))))
  in_it:
    - >-
      (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*))
      (VP (TO to) (VP <transitive.base> <transitive.rest> (PP-LOC (IN <in>) (NP (-NONE- *T*-1)))))))
    - (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB <sleep>) (PP-LOC (IN <in>) (NP (-NONE- *T*-1)))))))
  like_infinitival:
    - (NP-SBJ <any2.subject>) (VP <any2.verb> <any2.rest> (S-PRP (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP <any.base> <any.rest>))))
    - (NP-SBJ <person>) (VP (VBD <persuaded>) (NP <recipient>) (S (NP-SBJ (-NONE- *PRO*)) <to_do_it>))
    - (NP-SBJ <person>) (VP (VBD <found>) (NP (DT the) (NN <chance>) (S (NP-SBJ (-NONE- *PRO*)) <to_do_it>)))

  extraction:
    - <as_subject_start> <lacking_far> <as_subject_end>
    - <as_object_start> <lacking_far> <as_object_end>
    - <as_subject_start> <lacking> <as_subject_end>
    - >-
      (NP-SBJ <person>) (VP (VBD <thanked>) (NP (NP (DT the) (NN <job>)) (SBAR (WHNP-1 <who>) (S (NP-SBJ <person2>)
      (VP (VBD <said>) (SBAR (-NONE- 0) (S (NP-SBJ (-NONE- *T*-1)) (VP <any.past> <any.rest>))))))))
    - (NP-SBJ (SBAR-NOM (WHNP-1 (WP what)) (S <lacking_far>))) (VP (VBD was) (NP-PRD <act.object.full>))
  clefts:
    - (S-CLF (NP-SBJ (PRP it)) (VP <is> (NP-PRD <act.object.full>) (SBAR (WHNP-1 (WDT that)) (S <lacking>))))
    - (S-CLF (NP-SBJ (PRP it)) (VP <is> (NP-PRD <act.object.full>) (SBAR (WHNP-1 (WDT that)) (S <lacking_far>))))
    - >-
      (S-CLF (NP-SBJ (PRP it)) (VP <is> (NP-PRD <recipient>)
      (SBAR (WHNP-1 <who>) (S (NP-SBJ (-NONE- *T*-1)) (VP <any.past> <any.rest>)))))
  topicalisation:
    - (S (NP-TPC-1 <topic>) (, ,) <lacking> (. .))
    - (S (NP-TPC-1 <topic>) (, ,) <lacking_far> (. .))
    - (S (NP-TPC-1 <topic>) (NP-SBJ (PRP <we>)) (VP <act.past> <act.extracted>) (. .))
    - (S (NP-TPC-1 <topic>) <lacking> (. .))
    - (S (NP-TPC-1 <topic>) <maybe_comma> (NP-SBJ (PRP <we>)) (ADVP (RB <never>)) (VP <act.past> <act.extracted>) (. .))
    - (S (NP-TPC-1 <topic>) <maybe_comma> (NP-SBJ (PRP <we>)) (VP (MD <modal>) <not> (VP <act.base> <act.extracted>)) (. .))
    - (S (NP-TPC-1 <topic>) (, ,) <lacking_twice> (. .))
    # Look-alikes.
    - (S (NP-VOC <name>) (, ,) (NP-SBJ (PRP <we>)) (VP <any.past> <any.rest>) (. .))
    - (S (NP-TMP <today>) <maybe_comma> (NP-SBJ <person>) (VP <left>) (. .))
  topic: [<act.object.full>, <act.object.plural>, (DT that) <act.object.bare>, <act.object.definite>]
  questions:
    - (SBARQ <what> (SQ (VBD did) (NP-SBJ <person>) (VP <act.base> <act.extracted> <without_it>)) (. ?))
    - (SBARQ <what> (SQ (VBD did) (NP-SBJ <person>) (VP <act.base> <act.extracted> <without_it>)) (. ?))
    - (SBARQ <what> (SQ (MD <modal>) (NP-SBJ <person>) (VP <act.base> <act.extracted> <without_it>)) (. ?))
    - (SBARQ <what> (SQ (VBD did) (NP-SBJ <person>) (VP <act.base> <act.extracted> <without_a_gap>)) (. ?))
    - (SBARQ <what> (SQ (VBP do) (NP-SBJ (PRP you)) (VP (VB <think>) (SBAR <that> (S <lacking>)))) (. ?))
    - (SBARQ <what> (SQ (VBD did) (NP-SBJ <person2>) (VP (VB <think>) (SBAR <that> (S <lacking_far>)))) (. ?))
    - >-
      (SBARQ <what> (SQ (VBD did) (S (S (NP-SBJ <name>) (VP <act.base> <act.extracted>)) (CC and)
      (S (NP-SBJ <recipient>) (VP <act.kin.base> <act.kin.extracted>)))) (. ?))
    - >-
      (SBARQ <what> (SQ (VBD did) (NP-SBJ <person>)
      (VP (VP <act.base> <act.extracted>) (CC and) (VP <act.kin.base> <act.kin.extracted>))) (. ?))
    - (SQ (VBD had) (NP-SBJ <person>) (VP <any.participle> <any.rest>) (. ?))
    - (SQ (MD should) (NP-SBJ <person>) (VP <any.base> <any.rest>) (. ?))
  what: [(WHNP-1 (WP what)), (WHNP-1 (WDT <which_one>) <act.object.bare>), (WHNP-1 (WDT which) <act.object.bare>)]

  bounds:
    - (NP-SBJ (QP <bound> (CD <number>)) (NNS <people>)) (VP <any.past> <any.rest>)
    - (NP-SBJ (QP <bound> (CD <number>)) (NNS <people>)) (VP (VBP <vote>))
    - (NP-SBJ (QP <bound> (CD <number>)) <act.object.plural>) (VP (VBD were) (VP <act.participle> <act.passive>))
    - (NP-SBJ (QP <bound> (CD one)) (NN <role>)) (VP <any.past> <any.rest>)
    - (NP-SBJ (NP (QP <bound> (CD <number>))) (PP (IN of) (NP (DT the) (NNS <people>)))) (VP <left>)
    - (NP-SBJ <transitive.subject>) (VP <transitive.verb> (NP (QP <bound> (CD <number>)) <transitive.object.plural>))
    - (NP-SBJ <transitive.subject>) (VP <transitive.verb> (NP (QP <bound> (CD <number>)) <transitive.object.plural>))
    # A look-alike.
    - (ADVP (IN at) (JJS least)) <maybe_comma> (NP-SBJ <person>) (VP <any.past> <any.rest>)
  bound:
    - (IN at) (JJS least)
    - (IN at) (JJS least)
    - (IN at) (JJS most)
    - (IN at) (JJS most)
    - (JJR more) (IN than)
    - (JJR fewer) (IN than)
    - (JJR less) (IN than)
    - (DT no) (JJR more) (IN than)
    - (DT no) (JJR fewer) (IN than)
    - (IN up) (TO to)
    - (RB exactly)
    - (RB nearly)
    - (IN over)
  comparatives:
    - (NP-SBJ <person>) (VP <person.be> (ADJP-PRD (ADJP <taller>) (SBAR (IN than) (S (NP-SBJ <person2>) (VP <person2.be> (ADJP-PRD (-NONE- *?*)))))))
    - >-
      (NP-SBJ <act.object.definite>) (VP <act.object.be> (ADJP-PRD (ADJP <taller>)
      (SBAR (IN than) (S (NP-SBJ <act.twin.object.definite>) (VP <act.twin.object.be> (ADJP-PRD (-NONE- *?*)))))))
    - (NP-SBJ <act.object.definite>) (VP <act.object.be> (ADJP-PRD (ADJP <taller>) (PP (IN than) (NP <act.twin.object.definite>))))
    - >-
      (NP-SBJ <act.object.definite>) (VP <act.object.was> (ADJP-PRD (ADJP <taller>)
      (SBAR (IN than) (S (NP-SBJ <person>) (VP (VBD <expected>) (SBAR (-NONE- *?*)))))))
    - (NP-SBJ (NP (JJR <more>) (NNS <people>)) (PP (IN than) (NP (NNS <people>)))) (VP <left>)
    - (NP-SBJ (NP (JJR <more>) (NNS <people>)) (PP (IN than) (NP (NNS <people>)))) (VP <any.past> <any.rest>)
    - >-
      (NP-SBJ (NP (JJR <more>) <act.object.plural>) (PP (IN than) (NP <act.twin.object.plural>)))
      (VP (VBD were) (VP <act.participle> <act.passive>))
    - >-
      (NP-SBJ <transitive.subject>) (VP <transitive.verb>
      (NP (NP (JJR <more>) <transitive.object.plural>) (PP (IN than) (NP <transitive.twin.object.plural>))))
    - >-
      (NP-SBJ <person>) (VP <transitive.past> (NP (NP (JJR <more>) <transitive.object.plural>)
      (SBAR (IN than) (S (NP-SBJ <person2>) (VP (VBD did) (VP (-NONE- *?*)))))))
    - >-
      (NP-SBJ <name>) (VP (VBZ <sings>) (ADVP-MNR (ADVP <faster>)
      (SBAR (IN than) (S (NP-SBJ <person>) (VP <person.does> (VP (-NONE- *?*)))))))
    - (NP-SBJ <person>) (VP <left> (ADVP-MNR (ADVP <faster>) (PP (IN than) (NP <recipient>))))
    - >-
      (NP-SBJ <person>) (VP <person.be> (ADJP-PRD (ADJP (RB as) (JJ <brave>))
      (SBAR (IN as) (S (NP-SBJ <person2>) (VP <person2.be> (ADJP-PRD (-NONE- *?*)))))))
  taller: [(JJR <bigger>), (JJR <bigger>), (RB much) (JJR <bigger>), (RBR <more>) (JJ <careful>)]
  faster: [(RBR <sooner>), (RBR more) (RB <slowly>)]

  conditionals:
    - (SBAR-ADV (SINV <had_she>)) (, ,) <would_have>
    - (SBAR-ADV (SINV <had_she>)) (, ,) <would_have>
    - (SBAR-ADV (SINV <had_she>)) (, ,) <would_have>
    - (SBAR-ADV (SINV <should_she>)) (, ,) (NP-SBJ <any2.subject>) (VP (MD <modal>) (VP <any2.base> <any2.rest>))
    - (SBAR-ADV (SINV <should_she>)) (, ,) (NP-SBJ (-NONE- *PRO*)) (VP <any2.base> <any2.rest>)
    - (SBAR-ADV (SINV <were_she>)) (, ,) (NP-SBJ <any2.subject>) (VP (MD would) (VP <any2.base> <any2.rest>))
    - (NP-SBJ <any2.subject>) (VP (MD would) (VP (VB have) (VP <any2.participle> <any2.rest> (SBAR-ADV (SINV <had_she>)))))
    - (NP-SBJ <any2.subject>) (VP (MD <modal>) (VP <any2.base> <any2.rest> (SBAR-ADV (SINV <should_she>))))
  had_she:
    - (VBD had) (NP-SBJ <any.subject>) (VP <any.participle> <any.rest>)
    - (VBD had) (NP-SBJ <person>) (VP (VBN <known>))
    - (VBD had) (NP-SBJ <any.subject>) (RB not) (VP <any.participle> <any.rest>)
    - (VBD had) (NP-SBJ <act.object.full>) (VP (VBN been) (VP <act.participle> <act.passive>))
  should_she:
    - (MD should) (NP-SBJ <any.subject>) (VP <any.base> <any.rest>)
    - (MD should) (NP-SBJ <person>) (VP (VB <vote>))
  were_she:
    - (VBD were) (NP-SBJ <linking.subject>) <linking.rest>
    - (VBD were) (NP-SBJ <person>) (ADJP-PRD (JJR <bigger>))
    - (VBD were) (NP-SBJ <any.subject>) (VP (TO to) (VP <any.base> <any.rest>))
  would_have:
    - (NP-SBJ <any2.subject>) (VP (MD <would>) (VP (VB have) (VP <any2.participle> <any2.rest>)))
    - (NP-SBJ <person2>) (VP (MD <would>) <not> (VP (VB have) (VP (VBN <known>))))

  participles:
    - (NP-SBJ (EX there)) (VP (VBZ is) (NP-PRD <someone_doing>))
    - (NP-SBJ (EX there)) (VP (VBZ is) (NP-PRD <someone_doing>))
    - (NP-SBJ (EX there)) (VP (VBP are) (NP-PRD (NP (NP <some> (NNS <people>)) <in_a_coat>) <doing>))
    - (NP-SBJ <someone_doing>) (VP <any2.past> <any2.rest>)
    - (NP-SBJ <person2>) (VP (VBD <thanked>) (NP <someone_doing>))
    # Look-alikes.
    - (NP-SBJ (NP (DT <a>) (NN <role>)) <in_a_coat>) (VP (VBZ is) <doing>)
    - (NP-SBJ (EX there)) (VP (VBZ is) (NP-PRD (NP (DT <no>) (NN <role>)) <doing>))
  someone_doing: ["(NP (NP (DT <no>) (NN <role>)) <in_a_coat>) <doing>"]
  doing: ["(VP <any.gerund> <any.rest>)", "(VP <act.gerund> <act.rest>)", "(VP (VBG <hesitating>) (PP-LOC <in_a_place>))"]
  in_a_coat:
    - (PP (IN in) (NP (DT a) (NN <coat>)))
    - (PP (IN in) (NP (DT a) (JJ <red>) (NN <coat>)))
    - (PP (IN with) (NP (DT a) (NN <beard>)))
    - (PP (IN with) (NP (JJ <red>) (NNS <boots>)))
    - (PP-LOC <in_a_place>)
    - (PP-LOC (IN <at>) (NP (DT the) (NN <place>)))
    - (PP-LOC (IN <at>) (NP (DT a) (NN <place>)))

  # No verb of <allotted> or <carried> is an ambiguous one of the SAP Benchmark's items, which stay a fair test.
  reduced_relatives:
    - (NP-SBJ (NP <official>) (VP (VBN <allotted>) (NP (-NONE- *)) (NP <thing>))) <then_did>
    - (NP-SBJ (NP <official>) (VP (VBN <allotted>) (NP (-NONE- *)) (NP <thing>))) <then_did>
    - (NP-SBJ (NP <official>) (VP (VBN <allotted>) (NP (-NONE- *)) (NP <transitive.object.definite>))) <then_did>
    - (NP-SBJ (NP <official>) (VP (VBN <carried>) (NP (-NONE- *)) (PP-LOC <in_a_place>))) <then_did>
    - (NP-SBJ (NP <act.object.definite>) (VP <act.participle> <act.passive> (PP-LOC <in_a_place>))) (VP <vanished>)
    # The same beginnings with a main verb, so that the first verb settles nothing.
    - (NP-SBJ <official>) (VP (VBD <allotted>) (NP <official>) (NP <thing>) <maybe_adverbial>)
    - (NP-SBJ <official>) (VP (VP (VBD <allotted>) (NP <thing>)) (CC and) <then_did>)
    - >-
      (NP-SBJ <official>) (VP (VBD <allotted>) (NP (NP <transitive.object.definite>)
      (VP <transitive.participle> (NP (-NONE- *)) (PP (IN by) (NP-LGS <official>)))))
    - (NP-SBJ <official>) (VP (VBD <carried>) (NP <official>) (PP-LOC <in_a_place>) <maybe_adverbial>)
    - (NP-SBJ <official>) (VP (VBD <said>) (SBAR (-NONE- 0) (S (NP-SBJ <act.object.definite>) (VP <vanished>))))
  official: [(DT the) (NN <job>), (DT the) (NN <job>), (DT the) (JJ <senior>) (NN <job>), (PRP$ <my>) (NN <job>), (DT the) (NNS <people>)]
  then_did:
    - (VP <any2.past> <any2.rest>)
    - (VP <act2.past> <act2.rest> <adverbial.whole>)
    - (VP (VBD <got>) (NP (JJ <much>) (NN <respect>)) <maybe_adverbial>)
    - (VP (VBD <thanked>) (NP <official>) <maybe_adverbial>)
    - (VP (VBD <laughed>) <adverbial.whole>)
    - (VP (VBD <seemed>) (ADJP-PRD <maybe_very> (JJ <tired>)) <maybe_adverbial>)

  # No verb of <ate> is in the SAP Benchmark's items of this kind either.
  missing_commas:
    - (SBAR-ADV (IN <while>) (S (NP-SBJ <official>) (VP (VBD <ate>)))) (NP-SBJ <act.object.definite>) <then_was>
    - (SBAR-ADV (IN <while>) (S (NP-SBJ <person>) (VP (VBD <ate>)))) (NP-SBJ <act.object.common>) <then_was>
    - (SBAR-ADV (IN <while>) (S (NP-SBJ <official>) (VP (VBD <ate>)))) (NP-SBJ <official>) <then_did>
    # The same beginnings with an object.
    - >-
      (SBAR-ADV (IN <while>) (S (NP-SBJ <official>) (VP <transitive.past> <transitive.rest>))) <maybe_comma>
      (NP-SBJ <any2.subject>) (VP <any2.past> <any2.rest>)
  then_was: [<then_did>, <then_did>, (VP <vanished>), (VP (VBD <seemed>) (ADJP-PRD <act.object.quality>) <maybe_adverbial>)]

  headlines: [<sentence.title>, <sentence.title>, <sentence.every>, <sentence.capitals>, <sentence.capitals>]

  and: [(CC and), (CC and), (CC and), "(, ,) (CC and)", "(, ,) (CC <but>)"]
  gap_comma: ["", "", "", "", "", "", "(, ,)"]
  maybe_comma: ["", "(, ,)"]
  maybe_adverbial: ["", <adverbial.whole>]
  maybe_very: ["", "", "", (RB <very>)]
  not: ["", (RB not)]
  too: [(RB too), (RB too), (RB too), (RB far) (RB too), (RB much) (RB too)]
  that: [(IN that), (-NONE- 0)]
  which: [(WHNP-1 (WDT that)), (WHNP-1 (WDT that)), (WHNP-1 (WDT which)), (WHNP-1 (-NONE- 0))]
  who: [(WP who), (WDT that)]
  is: [(VBZ is), (VBD was)]
  some: ["", (CD <number>), (DT no), (DT some), (JJ several)]
  name: [(NNP <given>), (NNP <given>), (NNP <given>), (NNP <given>), (NNP <given>) (NNP <surname>)]
  left: [(VBD <laughed>), (VBD <laughed>), (VBD <laughed>) (ADVP (RB <slowly>))]
  vanished: [(VBD <disappeared>), (VBD <pleased>) (NP <recipient>), (VBZ has) (VP (VBN disappeared))]
  on_a_day: [(IN on) (NP (NNP <day>)), (IN in) (NP (NNP <month>)), (IN <after>) (NP (NN <lunch>)), (IN in) (NP (DT the) (NN <morning>))]
  in_a_place: [(IN <at>) (NP (DT the) (NN <place>)), (IN in) (NP (NNP <city>))]
  today: [(NN yesterday), (NN today), (JJ last) (NN <week>), (DT this) (NN <morning>)]

  a: a the
  after: after before at during for
  allotted: >-
    allotted allocated allowed bought bequeathed charged conceded dealt emailed faxed granted guaranteed leased left
    lent owed passed permitted posted prescribed quoted read rented served shipped slipped sold spared taught told
    wired
  asked: asked wondered forgot knew explained remembered
  ate: >-
    ate cooked drank wrote sang played painted sewed studied hunted drove washed dressed shaved cleaned baked
    practised watched visited paid sailed flew climbed rode smoked typed knitted fought finished turned walked taught
    won lectured packed ironed performed rehearsed explored approached followed woke hid danced ordered helped
    answered entered counted waited slept laughed arrived
  at: in at near outside behind on
  beard: beard backpack camera stick ponytail moustache basket dog helmet
  because: because although while since if after
  best: best easiest safest cheapest hardest worst
  bigger: >-
    bigger older younger stronger smaller richer heavier cheaper longer shorter wiser quieter happier warmer colder
    better worse higher wider thinner braver slower
  boots: boots gloves glasses shorts shoes sleeves
  brave: brave old strong clever rich kind lucky tall foolish fit mature smart
  but: and and and but
  careful: careful useful expensive popular reliable famous patient difficult
  carried: >-
    arrested carried chased dragged escorted examined followed hired hurried interviewed led moved photographed pushed
    raced rushed searched seated stationed trained watched
  chance: chance courage time right opportunity strength decision
  checking: >-
    checking inspecting opening testing examining tasting seeing signing understanding using finishing trying washing
    studying reviewing touching buying cleaning weighing
  city: Paris Cairo Lima Oslo Boston Madrid Delhi Tokyo Leeds Naples Kenya Peru
  coat: coat jacket shirt dress cap suit uniform vest sweater raincoat costume
  convince: convince fool like trust impress ignore satisfy recognise persuade admire
  day: Monday Tuesday Wednesday Thursday Friday Saturday Sunday
  delay: delay permission help warning hesitation lunch effort
  disappeared: disappeared arrived survived failed mattered vanished
  eager: eager ready willing reluctant keen able likely afraid happy anxious slow certain
  easy: >-
    easy easy hard hard difficult difficult tough impossible simple tricky pleasant awkward dangerous expensive safe
    painful tedious convenient cheap
  even: even ever really first properly
  expected: expected thought feared imagined hoped remembered
  first: first carefully properly twice thoroughly
  found: found lost mentioned remembered described saw liked took
  given_to: given offered sent shown promised lent sold
  gave: >-
    gave gave gave sent offered handed showed lent sold promised brought passed mailed awarded served left taught owed
  given: >-
    Abigail Adam Ahmed Alan Alice Amir Amy Andrew Angela Anton Barbara Ben Beth Boris Bruno Carl Carmen Charles Chloe
    Claire Colin Daniel Deborah Dmitri Donna Edward Elena Ellen Emma Eric Fatima Felix Fiona Frank George Gina Hannah
    Harry Helen Ian Ingrid Irene Isaac Ivan James Jane Jason Jenny Jim Joan Joe Jorge Karl Kate Keith Kevin Kim Laura Lee
    Leo Linda Lisa Liz Louis Lucy Marco Margaret Maria Mark Martha Max Maya Michael Molly Nancy Naomi Neil Nick Nora Omar
    Oscar Pablo Paul Paula Philip Priya Rachel Ravi Rita Roger Ruth Sandra Sandy Sarah Scott Stella Steve Susan Ted Terry
    Tim Tony Vera Walter Wei Yuki
  got: earned sought showed expected got felt wanted enjoyed drew
  heavy: >-
    heavy small big large light old fragile cheap expensive long short thick thin soft hard dirty clean simple complex
    dangerous safe cold warm dark clear narrow wide sharp weak strong valuable boring sweet fresh dry
  hesitating: >-
    hesitating smiling blinking complaining arriving leaving sleeping pausing waiting laughing apologising sitting
    standing talking resting thinking panicking trembling shouting crying stumbling frowning blushing breathing
    stopping speaking trying knocking asking looking coughing yawning fainting slipping cheating lying
    flinching grumbling weeping sneezing limping struggling hurrying shivering whispering giggling retiring dying
  in: in in on at under
  job: >-
    actor architect athlete auditor banker butcher captain cashier chemist client cousin curator dentist diplomat
    driver gardener guard guest historian inspector janitor landlord lecturer librarian lodger miner neighbour
    novelist passenger pensioner plumber poet porter priest pupil recruit referee refugee shepherd surgeon tailor
    traveller uncle veteran volunteer winner
  known: known called listened waited stayed noticed agreed asked arrived failed won left complained
  last: last survive work matter fit fail succeed melt burn
  laughed: >-
    laughed smiled left agreed arrived slept waited objected nodded danced complained resigned cried stayed sighed
    listened won shouted
  lunch: lunch dinner breakfast supper
  mass: milk juice water rice money advice food soup cake fruit work help homework ice
  modal: will will can should must may might would could
  month: January March April June September October December 1998 2015
  more: more more more fewer
  morning: morning evening afternoon spring summer winter
  much: little more great fresh much
  my: my his her our their your
  needed: needed wanted found bought brought had got chose lacked sought borrowed
  never: never always really already rarely simply
  "no": a a a no no the
  number: two three four five six seven eight ten twelve twenty thirty fifty 15 40 100 200
  people: >-
    students children women men girls boys teachers doctors nurses workers guests tourists soldiers voters farmers
    parents neighbours players passengers singers lawyers visitors adults patients birds horses readers officers
  persuaded: persuaded asked told urged advised forced
  place: >-
    park garden kitchen street beach station market library room field box bench table shelf yard office tent barn bed
    chair
  pleased: pleased surprised worried annoyed impressed
  red: red blue black white green yellow long dark
  respect: respect support patience interest sympathy advice praise courage money
  role: >-
    woman man boy girl child person teacher doctor nurse worker guest tourist soldier farmer player singer lawyer driver
    cook brother sister mother father friend daughter son wife husband neighbour manager student colleague lady
  said: said thought believed claimed knew heard insisted admitted suspected reported hoped feared
  seemed: seemed proved looked became
  senior: young retired nervous senior new elderly local former tall
  sings: sings dances cooks paints swims works drives sleeps writes runs listens waits
  sleep: sleep sit live work play stay hide write
  slowly: slowly quickly quietly carefully loudly gently politely eagerly often
  something: something nothing something anything
  sooner: sooner earlier later longer faster harder better
  surname: Adams Baker Chen Costa Evans Garcia Jones Khan Meyer Novak Okafor Patel Rossi Smith Tanaka Wilson
  talk: talk work live argue deal negotiate
  thanked: thanked met visited called saw invited photographed interviewed noticed greeted
  think: think believe know suppose suspect hope
  this: this that
  tired: tired young old busy proud shy ill lazy weak nervous polite scared stubborn drunk excited poor angry
  tool: tool brush hammer key pen spoon rope cloth stick shovel pencil needle towel saw device
  us: us me him her them you
  very: very quite rather fairly really almost extremely
  vote: vote drive leave work sleep wait walk travel speak continue come stay argue eat sing retire help understand care
  wanted: wanted tried hoped decided planned refused promised
  we: I I we they you
  week: week year night month
  went: went went moved flew drove walked returned
  which_one: which which what
  while: while after before as because although since if until
  without: without without without before before after after while despite
  would: would would might could
