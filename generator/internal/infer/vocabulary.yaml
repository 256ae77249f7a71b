# The words that inference knows, by class. A term may be in several classes.
#
# Terms are lower case, of one or two words. Plurals match too, and two words
# also match when joined ("apikey"). Two words win over either alone, so
# "payment method" is not a payment. Name nothing that only one API has.

# Verbs that only read.
reading: [
  get, list, search, retrieve, query, lookup, look up, find, fetch, count, read, describe, show, view, paginate,
  calculate, estimate, preview, download, autocomplete, browse, inspect, inquiry, enquiry, inquire,
]

# Reading verbs that return many things, and so only the names of secrets.
listing: [list, search]

# Reading verbs that, in a path or id alone, may name a write or a thing.
doubtful: [read, view, list, query, count, estimate, preview, download, fetch, show, inquiry, enquiry]

# Words that bring in a second verb.
joining: [and, or, then]

# Words that show the word before them to be a verb: "Refund a payment".
article: [a, an, the]

# Verbs that change something and are seldom nouns, so they expose a GET that writes.
changing: [
  create, add, insert, register, enroll, enrol, submit, send, resend, activate, reactivate, enable, disable,
  approve, reject, deny, decline, accept, confirm, resume, pause, unpause, suspend, unsuspend, restart, reboot,
  subscribe, unsubscribe, rotate, regenerate, renew, execute, initiate, assign, unassign, attach, detach,
  publish, unpublish, rename, modify, edit, finalize, finalise, redeem, unlock, unblock, freeze, unfreeze,
  pay, withdraw, disburse, settle, upsert, uncancel, unarchive, retry, reopen, reinstate, logout, log out, logoff,
  signout, sign out, signup, sign up, toggle, send money, transfer money, transfer fund, wire money, wire fund,
]

# Verbs that change an object in place.
editing: [update, set, patch, put, modify, edit, rename, change, replace]

# Other words that can name a write, but are as often nouns.
acting: [
  start, stop, run, trigger, open, complete, mark, move, copy, import, upload, sync, refresh, generate, issue,
  apply, save, store, write, post, make, place, process, perform, request, verify, link, lock, block, archive,
  restore, release, reverse, return, capture, authorize, authorise, exchange, schedule, record, increment,
  adjust, extend, merge, join, leave, claim, consume, reserve, acknowledge, fail, simulate, commit, upgrade,
  downgrade, install, deploy, convert, grant, share, book, load, reload, initialize, init, allocate, acquire,
  invite, provision, push, connect, follow,
]

# Verbs whose work cannot simply be undone.
destroying: [
  delete, remove, destroy, purge, prune, wipe, erase, revoke, uninstall, terminate, kill, cancel, void, truncate,
  deactivate, invalidate, deregister, unregister, unlink, disconnect, discard, redact, kick, forget, expunge,
  scrub,
]

# The same, but also nouns or adjectives, so no evidence against a GET.
ending: [reset, close, clear, drop, ban, expire, flush, rebuild, overwrite, rollback]

# Money moves, or is held or released.
movement: [
  payment, pay, refund, payout, pay out, payin, pay in, withdrawal, withdraw, topup, top up, disbursement, disburse,
  remittance, remit, donation, donate, charge, recharge, chargeback, cashout, cash out, cashback, repayment,
  prepayment, overpayment, reimbursement, reimburse, deposit, direct debit, debit, ach, sepa, wire transfer,
  bank transfer, credit transfer, fund transfer, money transfer, send money, fund, money, mark paid, uncollectible,
  write off, bounty, escrow, purchase, buy, sell, standing order, credit note, credit memo, debit memo,
  microdeposit, micro deposit, preauthorization, pre authorization, balance transaction, balance adjustment,
  transfer money, transfer fund, wire money, wire fund, batch close, close batch,
]

# The same, but only where the operation also has a word of the class "money".
movement_in_context: [
  transfer, transaction, capture, void, authorization, authorisation, authorize, authorise, reversal, reverse,
  settle, settlement, credit, sale, wire, sweep, trade, swap, redeem, redemption, collect, funding, hold, tip,
  checkout, check out, adjustment, loan, advance, cheque, reward, payroll,
]

# Settings that decide what is charged or paid, and from or to where.
financial: [
  fee, markup, commission, surcharge, billing, invoice, invoice item, bill, bank account, external account,
  payment method, payment instrument, payment source, payment profile, payment detail, payment link,
  payment setting, payment term, payout method, payout account, payout setting, payout schedule, funding source,
  funding instruction, credit card, debit card, gift card, virtual card, prepaid card, stored value, payee, beneficiary,
  iban, credit limit, spending limit, spend limit, spending control, financial account, balance account,
  cash balance, free day, free trial, setup intent, usage record, auto pay, overdraft, installment, instalment,
  dunning, billing agreement, transaction rule, card credit, card debit, exchange rate, currency conversion,
  price, pricing, coupon, discount, promo code, promotion code, tax, tax rate, vat, shipping rate, revenue share,
  source account, payment policy, payment gateway, payment provider, split configuration, split rule, payment split,
  proforma, pro forma, sale rule, product cost,
]

# The same, but only where the operation also has a word of the class "money".
financial_in_context: [
  subscription, card, wallet, balance, mandate, dispute, source, recurring, order, counterparty, recipient,
  trial, budget, split, ledger, limit, quote, voucher, bank, membership, allowance, issuing, treasury,
  plan, promotion, offer, bid, account number, tender, cost, negotiation,
]

# Words of the last two "in context" classes that are their own context, unless
# the operation has a word of the class "elsewhere".
usually_money: [
  transfer, transaction, settlement, reversal, subscription, card, wallet, balance, mandate, dispute,
  counterparty, bank, payroll, loan, cheque, account number,
]

# Signs of another field in which things are transferred, subscribed to or put on cards.
elsewhere: [
  repository, repo, thread, topic, channel, board, checklist, column, image, file, domain, dns, owner, ownership,
  database, sql, commit, phone, sim, event, webhook, notification, feed, message, newsletter, mailing, project,
  cluster, queue, stream, bucket, resource group, playlist, playback, deck, chat, ticket, agent, push, call,
]

# Signs that an operation is about money at all. The classes "movement",
# "financial" and "amount" count too.
money: [
  currency, price, pricing, paid, billed, charged, refunded, bank, cash, cent, financial, merchant, cardholder,
  card number, routing number, account number, cvc, cvv, payer, payor, acquirer, tax, usd, eur, proration, prorate,
  invoiced, monetary, monetary account, coupon, discount, seller, buyer,
]

# Fields that carry a sum of money.
amount: [amount, money, amt]

# Arguments that name something to charge.
instrument: [
  payment method, payment source, payment instrument, payment token, payment profile, payment card, payment nonce,
  funding source, funding instrument, credit card, debit card, card number, card token, card nonce, stored card,
  saved card, gift card, billing agreement, mandate, confirmation token, card authorization,
]

# Arguments that say where money goes.
destination: [
  bank account, external account, iban, bic, swift code, routing number, sort code, payee, beneficiary, creditor,
  payout method, payout account, payout destination, destination account, settlement account, wallet address,
  payout address, withdrawal address, paypal, paypal email, transfer data, bank detail, payment detail,
]

# Arguments that say what someone is charged or paid, or how that is split.
price: [
  price, pricing, fee, cost, commission, markup, surcharge, discount, coupon, promo code, promotion code, tax rate,
  vat rate, tax percent, tax percentage, interest rate, hourly rate, shipping rate, royalty, revenue share, rev share,
  payment split, split payment, split configuration, split rule, salary, wage, tip, gratuity, subtotal, cent,
  credit limit, spending limit, spend limit, daily budget, lifetime budget, billing period, billing cycle,
  installment, instalment, billing interval, billing detail, trial day, trial period, payout schedule, refund method,
]

# Things that are paid for when they are made with something to charge.
purchased: [subscription, order, membership, invoice, bill, plan, installment, instalment]

# Price lists: they state amounts and move none.
offer: [price, plan, product, coupon, discount, promo, promotion, catalog, catalogue, rate, tax, taxation, sku]

# Things kept beside a risky object. Changing one does not touch the object.
inert: [
  note, comment, attachment, metadata, tag, label, report, export, template, document, file, image, logo,
  receipt, statement, webhook, event, log, domain, attribute, custom field, category, feedback, email, pdf, alert,
  history,
]

# Secrets, and acts that grant or end access.
credential: [
  api key, access key, secret key, private key, ssh key, signing key, client key, license key, licence key,
  encryption key, deploy key, hmac, secret, password, passphrase, passcode, passkey, credential, token, oauth,
  jwt, login, log in, logon, signin, sign in, logout, log out, logoff, signout, sign out, authenticate, sso, mfa, otp, totp,
  two factor, kubeconfig, service account, webhook, webhook endpoint, magic link, login link, recovery code,
  backup code, access token, refresh token, auth token, client secret, keypair, impersonate,
  webhook subscription, reveal,
  access code, authorization code, unlock key,
  identity provider, saml, ldap, oidc, openid, pkcs, keystore, environment variable, env var, authenticator,
  security question, reset factor, invite code,
]

# The same, but only in the path: prose speaks of keys of all kinds.
credential_in_path: [key, public key, certificate, cert, ssl, tls, hook, auth, authentication, cvc, cvv]

# The same, but only where the operation also has a word of the class "access".
credential_in_context: [session, pin, code, grant, consent]

# Signs that an operation is about access. The class "credential" counts too.
access: [authentication, authenticated, authorization, revoke, card, expire, user, account]

# Last words of a path whose GET hands out a live secret.
handout: [
  kubeconfig, credential, login, log in, logon, signin, sign in, authenticate, token, access token, refresh token,
  auth token, secret, client secret, password, private key, secret key, api key, jwt, reveal, unlock key,
  recovery code, backup code, pin, cvc, cvv, connection string, oauth,
]

# Those whose plural is still one secret, and not a list of names.
handout_plural: [credential, recovery code, backup code]

# Result fields that hold a live secret.
secret: [
  access token, refresh token, auth token, api token, session token, bearer token, id token, bot token, api key,
  secret key, private key, signing secret, webhook secret, api secret, shared secret, hmac key, password,
  kubeconfig, connection string, unlock key, jwt,
]

# Result fields that hold a live secret when the object is new, and are blank or harmless later.
new_secret: [secret, client secret, token]

# Arguments that hold a secret or a certificate.
set_secret: [
  password, new password, passwd, pwd, passphrase, passcode, private key, secret, client secret, secret key, api key,
  api secret, shared secret, signing secret, webhook secret, signing key, encryption key, access key, hmac key,
  ssh key, authorized key, public key, credential, certificate, cert, keystore, kubeconfig, connection string,
  environment variable, env var,
]

# The same, but only inside another argument or after a prefix. Alone, they are how the caller signs in.
caller_secret: [access token, refresh token, auth token, api token, bearer token, bot token]

# Things that decide who may do what.
permission: [
  role, permission, privilege, acl, rbac, iam, access control, access policy, access rule, access level, access right,
  access grant, collaborator, allowlist, ip whitelist, trusted ip, transfer ownership, ownership transfer,
  authorized user, team member, grant, revoke, client scope, guest user,
]

# Bodies whose members have access, and words for those members.
organization: [team, organization, organisation, org, workspace, project, group, account, tenant, repository, repo]
member: [member, membership, owner, admin, administrator]

# People who can sign in, and verbs that let them in or keep them out.
user: [user, admin, administrator, staff]
admitting: [
  create, add, register, invite, delete, remove, activate, reactivate, deactivate, suspend, unsuspend, enable, disable,
  lock, unlock,
]

# Arguments that say who has access.
grant: [
  role, permission, privilege, acl, access level, access control, admin, is admin, superuser, is superuser, allowed ip,
  allowlist, auth method, authentication method,
]

# The same, but only in the plural.
grant_plural: [scope]

# Last words of an argument that refer to the thing before them: "payment_method_id".
reference: [id, ids, uuid, guid, ref, reference, token, number, code, name]

# Last words of an argument that give the form of the thing before them: "fee_percent", "certificate_pem".
form: [
  value, data, detail, info, list, amount, percent, percentage, pct, rate, bps, decimal, usd, eur, net, gross,
  override, option, pem, hash, content, chain, file, json,
]

# First words of a field that only says whether: "has_password".
flag: [has, is, use, require, enable, reset]

# Arguments whose fields pick objects: "filter.roles" grants nothing.
filter: [filter, criteria, where]

# Things that other people will see.
publication: [
  message, post, comment, reply, reaction, notification, notify, announcement, broadcast, tweet, forum, sms, mms,
  publish, crosspost, invite, invitation, newsletter, send email, send mail, send invoice, reminder, fax,
]

# Things that a POST makes anew even where it says "get".
minted: [session, link, url, quote, code, challenge, ticket, lease, nonce, next, export, job, consent]

# Headers that carry an idempotency key.
idempotency: [idempotency, idempotency key, idempotent, idempotence, deduplication, dedupe]

# The same, but only after a vendor's prefix.
request_id: [request id]

# Pairs that mean something other than their words do.
neutral: [
  page token, next token, sync token, input token, output token, max token, count token, token count, token usage,
  primary key, foreign key, key value, public key, zone transfer, data transfer,
  file transfer, data source, rate limit, sort order, in charge,
  change log, tax code, tax id, country code, postal code, credential list, kick off,
  client request, event subscription, load balance, on file, traffic split, split test,
]
