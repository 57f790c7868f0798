# A language model wrote these rules. A list holds equally likely choices, and a string holds words.
sentence:
  - (S (NP-SBJ {person} {relative}) {past} (. .))
  - (S (NP-SBJ {person} {relative}) {past} (. .))
  - (S (NP-SBJ {person} {relative}) {past} (. .))
  - (S (NP-SBJ {thing} (VP (VBN {on_things}) (NP (-NONE- *)) {place})) {happened} (. .))
  # The same beginnings with a main verb, so that the first verb settles nothing.
  - (S (NP-SBJ {person}) (VP (VBD {giving}) {person} {thing} {adverbial}) (. .))
  - (S (NP-SBJ {person}) (VP (VP (VBD {giving}) {thing}) (CC and) {past}) (. .))
  - (S (NP-SBJ {person}) (VP (VBD {giving}) (NP {thing} (VP (VBN {on_things}) (NP (-NONE- *)) (PP (IN by) {person})))) (. .))
  - (S (NP-SBJ {person}) (VP (VBD {on_people}) {person} {place} {adverbial}) (. .))
  - (S (NP-SBJ {person}) (VP (VBD {saying}) (SBAR (-NONE- 0) (S (NP-SBJ {thing}) {happened}))) (. .))
relative:
  - (VP (VBN {giving}) (NP (-NONE- *)) {thing})
  - (VP (VBN {giving}) (NP (-NONE- *)) {thing})
  - (VP (VBN {giving}) (NP (-NONE- *)) {thing})
  - (VP (VBN {on_people}) (NP (-NONE- *)) {place})
past:
  - (VP (VBD {transitive}) {thing})
  - (VP (VBD {transitive}) {thing} {adverbial})
  - (VP (VBD {transitive}) {thing} {place} {adverbial})
  - (VP (VBD {social}) {person} {adverbial})
  - (VP (VBD {getting}) (NP {abstract}) {adverbial})
  - (VP (VBD {intransitive}) {place})
  - (VP (VBD {intransitive}) {adverbial})
  - (VP (VBD {linking}) (ADJP-PRD {feeling}) {adverbial})
happened:
  - (VP (VBD {event}) {adverbial})
  - (VP (VBD {linking}) (ADJP-PRD (JJ {quality})))
  - (VP (VBD {causing}) {person} {adverbial})
person:
  - (NP (DT the) (NN {role}))
  - (NP (DT the) (NN {role}))
  - (NP (DT the) (JJ {trait}) (NN {role}))
  - (NP (PRP$ {owner}) (NN {role}))
  - (NP (DT the) (NNS {group}))
thing:
  - (NP (DT the) (NN {object}))
  - (NP (DT the) (NN {object}))
  - (NP (DT a) (JJ {quality}) (NN {object}))
  - (NP (PRP$ {owner}) (NN {object}))
  - (NP (DT some) (NNS {objects}))
abstract:
  - (JJ {amount}) (NN {mass})
  - (DT some) (NN {mass})
  - (DT a) (JJ {quality}) (NN {outcome})
feeling:
  - (JJ {mood})
  - (RB {degree}) (JJ {mood})
place:
  - (PP-LOC (IN {preposition}) (NP (DT the) (NN {location})))
adverbial:
  - (ADVP (RB {adverb}))
  - (PP-TMP (IN {when}) (NP (DT the) (NN {occasion})))
  - (NP-TMP (JJ last) (NN {period}))
  - "{place}"

giving: allotted allocated allowed bought bequeathed charged conceded dealt emailed faxed granted guaranteed leased left lent owed passed permitted posted prescribed quoted read rented served shipped slipped sold spared taught told wired
on_people: arrested carried chased dragged escorted examined followed hired hurried interviewed led moved photographed pushed raced rushed searched seated stationed trained watched
on_things: designed delivered discovered dropped found made ordered packed printed repaired stored tested
saying: said thought believed claimed feared hoped insisted
transitive: opened dropped returned hid lost kept studied ignored checked cleaned packed took broke sold wanted examined carried used found
social: thanked blamed called met visited surprised warned annoyed saw phoned joined
getting: earned sought showed expected got felt wanted enjoyed drew
intransitive: laughed slept fell stood smiled resigned fainted arrived hesitated protested sat vanished wept complained
linking: looked was grew
event: broke vanished arrived burned fell survived
causing: pleased puzzled worried impressed amused disappointed
role: actor architect athlete auditor banker butcher captain cashier chemist client cousin curator dentist diplomat driver gardener guard guest historian inspector janitor landlord lecturer librarian lodger miner neighbour novelist passenger pensioner plumber poet porter priest pupil recruit referee refugee shepherd surgeon tailor traveller uncle veteran volunteer winner
group: applicants children clerks families investors members officers residents runners scholars visitors workers
trait: young retired nervous senior new elderly local former tall
owner: his her their our my
object: album badge basket bicycle blanket book bracelet cabin cake camera certificate cheque coat diagram essay flat form jacket key ladder laptop letter licence loan manual map medal note parcel permit photograph poem receipt report room sandwich scarf schedule statue sum ticket uniform van voucher watch
objects: boots coins documents flowers gloves pills samples shares tools
quality: small cheap strange large useful heavy plain rare fine
amount: little more great fresh much
mass: respect support patience interest sympathy advice praise courage money
outcome: reward reply promotion pension welcome
mood: happy angry tired ill suspicious grateful restless rich silent
degree: very rather quite too
preposition: in near behind outside at inside past across
location: station garden library market bridge hall kitchen border hotel school gate office
adverb: quickly again later immediately quietly yesterday eventually anyway
when: after before during
occasion: meeting holiday trial concert war interview ceremony journey
period: week year night month
