const THING =
  "(it|this|that|them|these|those|one|item|items|product|products|order|parcel|package|everything|)";
const MONEY = "(money|cash|amount|payment|funds|dollars|euros|pounds|rupees)";
const GET = "(receive|received|receiving|get|got|gotten|getting)";
const NOT_YET = "(not|never) (yet|still|have|)";

/**
 * How each concept is said in English: phrases between commas, with choices in brackets. The longest phrase wins, so
 * "return policy" is no return. Filler words ("my", "the", "is", "do") are dropped here as they are from a message.
 */
export const ENGLISH = {
  // What can be asked for
  refund: `refund, refunding, re fund, refund (shipping|delivery), reimburse, reimbursing, reimbursement, reimbursements, compensate, compensation,
    compensations, restitution, restitutions, rebate, rebates, repay, repayment, ${MONEY} (back|return|refund|wapas),
    (return|reverse|revert) (me|of|back|) ${MONEY}, (give|get|send|want) (me|) back ${MONEY}, (pay|credit) me back,
    reverse (this|that|) (charge|transaction|purchase|payment), chargeback, credit (it|) back`,
  refunds: "refunds",
  refunded: `refunded, reimbursed, compensated, credited, reversed, repaid, ${MONEY} returned, returned ${MONEY}`,
  credit: "(store|shop) credit, (as|in) (gift card|credit|voucher), (to|in|into) wallet",
  return: `return, returning, (send|sending|ship|mail|post|give|take|bring) ${THING} back, rma, reverse pickup,
    (pick up|collect|take away) (item|product), (pick|take) (it|this|them) (up|away)`,
  returned: `returned, (sent|shipped|mailed|posted|gave) ${THING} back`,
  cancel: `cancel, cancelling, canceling, cancellation, cancelation, cancle, cncl, call ${THING} off,
    (not want|not need|no longer want|no longer need) (this|that|) order,
    (stop|void|abort|withdraw|revoke|annul|delete|undo|scrap|terminate) (this|that|last|) (order|purchase|transaction),
    not (ship|send|dispatch) (it|this|order), (same|duplicate) order twice, duplicate order`,
  cancelled: "cancelled, canceled",
  exchange: `exchange, exchanging, exchanged, replace, replacing, replaced, replacement, swap, swapped,
    trade ${THING} (in|for)`,
  another: `(new|another|different|right|correct|working) one, (different|another|other) (size|colour|color|model),
    (bigger|larger|smaller) (size|one), size (up|down), resend, reship, (get|have|) (this|it|them|these) in (small|medium|large|size)`,
  change: `change, changing, changed, update, updating, modify, modifying, modification, edit, editing, correct,
    correcting, correction, fix, amend, alter, switch, adjust, set, revise, rectify`,
  add: "add, adding, increase, reduce, decrease",
  remove: "remove, removing, (take|leave) (off|out), drop",
  redirect: `redirect, reroute, divert, (i|we) (have|) (moved|relocated|shifted), (i|we) moving, change where,
   
    (send|sent|ship|shipped|deliver|delivered) ${THING} (somewhere else|elsewhere)`,
  sendTo: `(send|ship|deliver) ${THING} (to|at), (it|order|package|parcel) (sent|shipped|delivered) to`,
  note: `(add|leave|put|include|attach|make) (gift|delivery|) (note|message|comment|instruction|instructions),
    note (on|for|to|that), delivery instructions, (tell|ask) (driver|courier|warehouse), gift wrap,
    leave ${THING} (at|with|by|on|in|behind|outside), ring (bell|doorbell), gate code, (call|ring) (me|) before`,
  talk: `talk, talking, speak, speaking, chat, chatting, connect, contact, contacting, reach, transfer, call,
    put me through, (get|give) me, get in touch, hand me over`,
  callMe: `(call|phone|contact|ring) me, call back, callback, (give me|arrange|request|need|want) call, escalate, complain, complaint,
    (contact|helpline|toll free|customer care|what phone) number, (not|never) (understand|understanding|helping) me, you not (helping|understand),
    live (chat|support|help), (talk|speak) (to|with) (you|team), (can|to) (i|) call you`,

  // What it is about
  order: `order, orders, ordered, purchase, purchases, package, packages, parcel, parcels, shipment, consignment,
    booking`,
  item: "item, items, product, products, goods, stuff, things, bought, purchased",
  delivery: "delivery, deliveries, shipping, courier, postage, carrier",
  arrive: `arrive, arrives, arriving, arrival, come, comes, coming, deliver, receive, get here, show up, ship, dispatch,
    (get|getting) (it|this|them), (i|to) get (order|package|parcel|product|item), reach (me|here), reach, delivering, (you|to) send it, turn up,
    (i|to) expect`,
  shipped:
    "shipped, dispatched, despatched, delivered, sent, sent out, on (its|) way, in transit, out for delivery",
  money: `${MONEY}, statement, balance, what i paid, get paid`,
  address: `address, addresses, (delivery|shipping) (location|details|information|info|destination), pincode, pin code,
    zip, zipcode, postcode, postal code, (house|flat|apartment|unit|street) number, street`,
  location: "location, destination, place, city, town",
  office: "office, work, workplace",
  home: "home, house, apartment, flat",
  default: "default, primary, main, saved, permanent, future orders, on file, from now on",
  variant: "size, sizes, colour, color, quantity, qty, variant, flavour, flavor, model",
  payment: `payment (method|mode|option|type), (method|mode|form) of payment, card, paypal, how i (pay|paid)`,
  payWith: "(pay|paying) (for it|) (with|by|using|via), (use|charge|put it on) (other|another|different|new)",
  person: `human, humans, person, agent, agents, operator, representative, rep, executive, manager, supervisor,
    customer (care|service|services|support|assistance), (support|service) team, helpline, help desk, real people`,
  somebody: `someone, somebody, anyone, anybody, staff, employee, assistant, advisor, adviser, expert, support, team,
    people, colleague, specialist, associate`,
  robot: "bot, robot, chatbot, machine, ai",
  account: `account, profile, subscription, subscriptions, membership, newsletter, newsletters, emails, mailing list,
    plan, auto renewal, unsubscribe, subscribe`,
  contactDetail: `(email|mail|ip|web|billing|store|shop|company) address, email id, (phone|mobile|contact|cell) (number|no),
    password, username`,
  elsewhere:
    "flight, reservation, appointment, train, bus, bond, investment, meeting, alarm, hotel, tax, taxes, noise, currency, exchange rate",

  // What is said of it
  where:
    "where, whereabouts, locate, kaha, kahan, what happened (to|with), what (happening|going on|up with)",
  when: "when, how (long|soon|much longer|much time|many days|many more days), how much more time, what (time|day|date), which day, kab",
  status: `status, track, tracking, tracked, trace, eta, progress, news, updates, update (on|about|regarding|me|of),
    anything new, follow up, following up, (expected|estimated) (delivery|arrival|date|time), (delivery|arrival) (date|time|day),
    (date|time) of (delivery|arrival), awb, wismo, how far, hold up`,
  check:
    "check, checking, see, view, show, look (up|into|at), find, details, information, info, confirm, confirmed, verify",
  missing: `${NOT_YET} ${GET}, ${NOT_YET} (i|) (arrived|arrive|came|come|here|delivered|deliver|shipped|dispatched|reached),
    not (i|) (got|gotten|received), yet to (receive|get|arrive), no (sign|update|updates|response), missing, lost, undelivered,
    nothing (arrived|came|yet|received), (heard|received|got) nothing, not heard, (you|they) not, (not|never) (have|) (it|order|package) (yet|still), (nobody|no one) (came|delivered), (not|never) have (it|order|package)`,
  unseen: `(${NOT_YET}|nothing) (show|shown|showed|showing|shows|appear|appeared|appearing|reflected|reflecting|visible),
    ${NOT_YET} (see|seen|seeing|there|processed|posted|hit|gone through|turned up|in account|on statement), can not (see|find)`,
  late: `late, delay, delayed, delays, overdue, stuck, pending, waiting, waited, wait, awaiting, expecting, expect, expected,
    (taking|takes|took) (too|this|) (long|forever|ages|much time), too long, on hold, not moving, hurry, speed up, expedite, faster, urgent, urgently, supposed to, should have`,
  still: "still, yet, till (now|date|today), so far, until now",
  already: `already, (i|we) (have|already|have already|) (requested|asked|applied|filed|initiated|raised|submitted), promised, (i|we) told, agreed, you (have|) sent,
    processed, issued, initiated, approved, (gone|went|come|came) through, (something|anything) wrong`,
  elapsed:
    "(days|week|weeks|month|months) (ago|back|now|since|over|already), (it|than|more than|since|for|almost|over) (days|week|weeks|month)",
  takes: "take, takes",
  back: "back, recover, reclaim, claim",
  inHand: "(i|we) (have|) (received|got), arrived, came",
  faulty: `damaged, damage, broken, broke, defective, faulty, cracked, torn, ripped, stain, stained, stains, scratched, dented,
    leaking, leaked, leakage, expired, spoiled, smashed, hole, (stopped|not) working, not work, (poor|bad) quality`,
  misfit: `(too|bit) (small|big|large|tight|loose|short), not fit, not fitting, not as described,
    (wrong|incorrect) (size|colour|color|item|items|product|one|thing|flavour|flavor)`,
  wrong: "wrong, incorrect, mistake, error, typo, old, misspelled, incomplete, not (right|correct), wrongly",
  different: "new, different, another, other, instead",
  regret: `changed mind, change of mind, by (mistake|accident), accidentally, mistakenly, no longer (want|need),
    (can not|can no longer|not) afford,    not (want|need) (it|this|that|them|these|item|product), not (want|need) (anymore|any more), not (like|required)`,
  overcharged:
    "(charged|billed|paid|debited|deducted) (me|) (twice|double|two times|too much), overcharged, double charged",

  // Questions for the help articles
  policy: `policy, policies, guarantee, terms, conditions, rules, (in|under) (what|which) (case|cases|situations|circumstances),
    (what|which) (cases|situations|circumstances), (return|refund|exchange|cancellation) (window|period|fee|fees|charge|charges),
    you (guys|) (accept|allow|offer|take|provide), returnable, refundable, how long (i|we) have, how many days (i|we) have,
    time limit, deadline, (returns|refunds|exchanges) work,
    (process|procedure) (for|of) (refunds|returns|exchanges)`,
  supposing: "what if, if i, in case, usually, normally, typically, generally, standard, express",
  cost: "fee, fees, charges, penalty, penalties, cost, costs, price, prices, how much, price difference, free",
  buy: `buy, buying, (want|like|need|how|wish|trying|going) to (order|purchase), (can|i|you) (i|you|) order, order (me|more|for me),
    (place|placing|make) (new|) order, reorder, new order, shopping list, cart, checkout`,
  topic: `returns, exchanges, warranty, invoice, receipt, coupon, promo, discount, offer, offers, voucher, stock, cod, emi,
    cash on delivery, installments, expiry, material, best, benefits, waterproof, wash, site, ingredients, genuine, authentic, original (product|products), (product|products|it|this) original, recommend, suggest, hours,
    login, log in, sign (in|up), website, size (chart|guide), you (ship|deliver) (to|in|internationally|abroad), international,
    (delivery|shipping|payment) (options|methods), available, you sell, you have (this|it) in, you have, franchise, declined, rejected`,

  // How it is said
  want: `want, wanted, need, like, give, wish, require, (can|could|may) (i|you|it|this|these), have (it|this|order),
    (how|where) (can|should|could|) (i|to), see about, (check|see|know|ask|wondering) if i`,
  get: "get, getting, request, requesting, obtain, obtaining, ask for, apply for, claim, initiate, start, issue",
  problem:
    "problem, problems, what about, (issue|issues|trouble) with, know about, (question|enquiry|inquiry|query) (about|on|regarding)",
  without: `not, not (want|need|wish|like) (to|) (get|have|), not (asking|looking) (for|to), not trying to,
    (not|never) (ask|asked) (to|for), no need (to|for|of),
    instead of, rather than, no longer (want|need) to, without, never mind, forget (about|)`,
  unable: "can not, could not, unable to, not able to",
  or: "or",
  latest: "last, latest, (most|) recent, newest, previous",
  lastWeek: "(last|first) (night|week|month|year|time)",
  earliest: "first, oldest, earliest",
  shippingCost: `(shipping|delivery|postage|courier) (fee|fees|cost|costs|charge|charges|only), postage,
    (only|for) (shipping|delivery), refund (shipping|delivery)`,
  greeting:
    "hi, hii, hiii, hello, helo, hlo, hey, heya, hiya, howdy, good (morning|afternoon|evening|day), namaste, greetings",
  thanks: "thanks, thank you, thankyou, thx, thanx, ty, cheers, appreciate it, appreciated, bye, goodbye",
  yes: "yes, yeah, yep, yup, ya, y, sure, ok, okay, alright, go ahead, sounds good, that (right|correct), haan, of course",
  no: `no, nope, nah, n, no (thanks|thank you), not now, nevermind, nothing else,
    not want (it|this|order) (cancelled|canceled|refunded|replaced|exchanged), that all`,
};

export type Concept = keyof typeof ENGLISH;
