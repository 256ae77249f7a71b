# The words that inference knows, by class. A term may be in several classes.
#
# Terms are lower case, of one or two words. Plurals match too, and two words
# also match when joined ("apikey"). Two words win over either alone, so
# "payment method" is not a payment. A pair that no class names as a risk keeps
# the risks of its words, unless it is neutral. Name nothing that only one API has.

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

# Words that end a verb's object: "Add a user to a group".
preposition: [to, from, for, in, into, on, of, by, with, at, as, via, using, that, which, within]

# Verbs that change something and are seldom nouns, so they expose a GET that writes.
changing: [
  create, add, insert, register, enroll, enrol, submit, send, resend, activate, reactivate, enable, disable, approve,
  reject, deny, decline, accept, confirm, resume, pause, unpause, suspend, unsuspend, restart, reboot, subscribe,
  unsubscribe, rotate, regenerate, renew, execute, initiate, assign, unassign, attach, detach, publish, unpublish,
  rename, modify, edit, finalize, finalise, redeem, unlock, unblock, freeze, unfreeze, pay, withdraw, disburse, settle,
  upsert, uncancel, unarchive, retry, reopen, reinstate, logout, log out, logoff, signout, sign out, signup, sign up,
  toggle, send money, transfer money, transfer fund, wire money, wire fund, add credit, send token, send transaction,
  send coin, send ether, send bitcoin, send crypto, register domain, renew domain, place order, transfer token,
  mint token, burn token,
]

# Verbs that change an object in place.
editing: [update, set, patch, put, modify, edit, rename, change, replace, change plan, change email]

# Other words that can name a write, but are as often nouns.
acting: [
  start, stop, run, trigger, open, complete, mark, move, copy, import, upload, sync, refresh, generate, issue, apply,
  save, store, write, post, make, place, process, perform, request, verify, link, lock, block, archive, restore,
  release, reverse, return, capture, authorize, authorise, exchange, schedule, record, increment, adjust, extend, merge,
  join, leave, claim, consume, reserve, acknowledge, fail, simulate, commit, upgrade, downgrade, install, deploy,
  convert, grant, share, book, load, reload, initialize, init, allocate, acquire, invite, provision, push, connect,
  follow, associate, disassociate, upgrade plan, sign transaction,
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
  # Payments
  payment, pay, refund, payout, pay out, payin, pay in, topup, top up, charge, recharge, chargeback, cashout, cash out,
  cash in, cashback, prepayment, overpayment, downpayment, micropayment, fund, money, mark paid, escrow,
  preauthorization, pre authorization, preauth, pre auth, balance transaction, balance adjustment, batch close,
  close batch, send money, transfer money, transfer fund, wire money, wire fund, add credit,
  # Banking and lending
  withdrawal, withdraw, deposit, microdeposit, micro deposit, disbursement, disburse, remittance, remit, direct debit,
  debit, ach, sepa, bacs, wire transfer, bank transfer, credit transfer, fund transfer, money transfer, standing order,
  repayment, repay, payoff, drawdown, cash advance,
  # Accounting and payroll
  credit note, credit memo, debit memo, debit note, write off, uncollectible, reimbursement, reimburse, pay run,
  payroll run,
  # Buying, giving and betting
  purchase, buy, sell, preorder, pre order, place order, airtime, postage, donation, donate, bounty, bet, betslip,
  wager,
  # Trading and crypto
  open position, close position, market order, limit order, stop loss, take profit, liquidate, liquidation, dividend, unstake, airdrop,
  raw transaction, send transaction, sign transaction, send coin, send token, transfer token, token transfer,
  mint token, burn token, send ether, send bitcoin, send crypto,
  # Other languages
  paiement, virement, remboursement, pago, pagamento, reembolso, zahlung, betaling,
]

# The same, but only where the operation also has a word of the class "money".
movement_in_context: [
  transfer, transaction, txn, capture, void, authorization, authorisation, authorize, authorise, reversal, reverse,
  settle, settlement, credit, sale, wire, sweep, trade, swap, redeem, redemption, collect, funding, hold, tip, checkout,
  check out, adjustment, loan, advance, cheque, reward, payroll, borrow, lend, invest, investment, rebalance, stake,
  mint, burn, pledge, contribution, spend, renew, renewal, exchange, conversion, allocation, bonus, tx, payback,
  reclaim,
]

# Settings that decide what is charged or paid, and from or to where.
financial: [
  # What pays, and where money goes
  bank account, bank detail, external account, financial account, balance account, source account, merchant account,
  saving account, checking account, cash balance, payment method, payment instrument, payment source, payment profile,
  payment detail, payment link, payment setting, payment term, payment policy, payment gateway, payment provider,
  payout method, payout account, payout setting, payout schedule, funding source, funding instruction, setup intent,
  credit card, debit card, gift card, gift certificate, virtual card, prepaid card, card credit, card debit,
  stored value, store credit, ewallet, payee, biller, beneficiary, creditor, debtor, iban, split configuration,
  split rule, payment split, revenue share,
  # What is charged
  price, pricing, reprice, repricing, tariff, rate plan, rate card, shipping rate, product cost, fee, markup, commission, royalty,
  surcharge, coupon, discount, rebate, promo code, promotion code, promotional code, sale rule, free day, free trial, tax, tax rate,
  taxation, vat, gst, withholding, exchange rate, currency rate, currency conversion, forex, shipping label,
  return label, void label, postage label, parcel label,
  register domain, renew domain, domain renewal, domain registration, provision number, change plan, upgrade plan, subscription plan, sale order, ad spend,
  card number, card token, stored card, saved card, daily budget, lifetime budget, trial period,
  # Billing and accounting
  billing, invoice, invoice item, invoicing, bill, proforma, pro forma, billing agreement, usage record, auto pay,
  auto renew, auto renewal, dunning, installment, instalment, expense, payable, receivable, journal entry,
  manual journal, ledger entry, opening balance, cashbook, debt,
  # Limits, lending and insurance
  credit limit, credit line, spending limit, spend limit, spending control, transaction rule, overdraft, mortgage,
  financing, interest rate, collateral, insurance, annuity,
  # Payroll
  salary, wage, earning, deduction, payslip, pay slip, paycheck, pay rate, pay code, pay schedule, pension,
  superannuation, garnishment,
  # Crypto
  bitcoin, btc, ethereum, cryptocurrency, stablecoin, nft, utxo,
  # Other languages
  facture, factura, fatura, fattura, factuur, rechnung, boleto,
]

# The same, but only where the operation also has a word of the class "money".
financial_in_context: [
  subscription, card, wallet, balance, mandate, dispute, source, recurring, order, counterparty, recipient, trial,
  budget, split, ledger, limit, quote, voucher, bank, membership, allowance, issuing, treasury, plan, promotion, offer,
  bid, account number, tender, cost, negotiation, bidding, auction, booking, reservation, rental, lease, cart, basket,
  rate, fare, premium, claim, benefit, compensation, journal, reconcile, reconciliation, accrual, income, saving,
  interest, margin, portfolio, position, usage, consumption, upgrade, downgrade, amendment, contract, loyalty, point,
  penalty, cash, coin, license, licence, shipment, estimate, ride, trip, strategy, entitlement, seat,
]

# Words of the two "in context" classes above that are their own context, unless
# the operation has a word of the class "elsewhere".
usually_money: [
  transfer, transaction, settlement, reversal, subscription, card, wallet, balance, mandate, dispute, counterparty,
  bank, payroll, loan, cheque, account number, trade, budget, voucher, bid, bidding, booking, fare, investment,
  redemption, ledger, cash, promotion, funding, credit, license, licence, sale, quote, checkout, compensation,
]

# Signs of another field in which things are transferred, subscribed to or put on cards.
elsewhere: [
  repository, repo, thread, topic, channel, board, checklist, column, image, file, domain, dns, owner, ownership,
  database, sql, commit, phone, sim, event, webhook, notification, feed, message, newsletter, mailing, project, cluster,
  queue, stream, bucket, resource group, playlist, playback, deck, chat, ticket, agent, push, call, sort, reorder,
  display, git, branch, pipeline, deployment, task, issue, page, menu, video, track, folder, alert, error, realtime,
]

# Signs that an operation is about money at all. The classes "movement",
# "financial" and "amount" count too.
money: [
  currency, price, pricing, paid, billed, charged, refunded, bank, cash, cent, financial, merchant, cardholder,
  card number, routing number, account number, cvc, cvv, payer, payor, acquirer, tax, usd, eur, proration, prorate,
  invoiced, monetary, monetary account, coupon, discount, seller, buyer, gbp, btc, bitcoin, ethereum, crypto,
  cryptocurrency, blockchain, satoshi, wei, fiat, dollar, euro, accounting, banking, finance, trading, broker,
  brokerage, betting, cost, prepaid, billable, taxable, unpaid, payroll, wallet, revenue,
]

# Signs of goods for sale, which show an order to be a purchase.
commerce: [
  shipping, shipment, ship to, fulfillment, fulfilment, courier, carrier, line item, cart, shop, marketplace, reseller,
  resale,
]

# Words by which a description says that the call costs or pays money: "You will be charged".
paid: [charged, billed, refunded, debited, credited, invoiced, prorated, reimbursed, deducted, incur, chargeable]

# Fields that carry a sum of money.
amount: [amount, money, amt, stake, wager]

# Arguments that name something to charge.
instrument: [
  payment method, payment source, payment instrument, payment token, payment profile, payment card, payment nonce,
  funding source, funding instrument, credit card, debit card, card number, card token, card nonce, stored card,
  saved card, gift card, billing agreement, mandate, confirmation token, card authorization, payment data, payment info,
  payment option, payment account, stripe token, source account, debtor account, from account,
]

# Arguments that say where money goes.
destination: [
  bank account, external account, iban, bic, swift code, routing number, sort code, payee, beneficiary, creditor,
  payout method, payout account, payout destination, destination account, settlement account, wallet address,
  payout address, withdrawal address, paypal, paypal email, transfer data, bank detail, payment detail, bsb, aba,
  creditor account, deposit account, to account, bank code, wallet,
]

# Arguments that say what someone is charged or paid, or how that is split.
price: [
  price, pricing, fee, cost, commission, markup, surcharge, discount, coupon, promo code, promotion code, tax rate,
  vat rate, tax percent, tax percentage, interest rate, hourly rate, shipping rate, royalty, revenue share, rev share,
  payment split, split payment, split configuration, split rule, salary, wage, tip, gratuity, subtotal, cent,
  credit limit, spending limit, spend limit, daily budget, lifetime budget, billing period, billing cycle, installment,
  instalment, billing interval, billing detail, trial day, trial period, payout schedule, refund method, tariff, fare,
  charge, tax, vat, bid, cpc, cpm, cpa, rebate, voucher, premium, bonus, deduction, compensation, pay rate, daily rate,
  exchange rate, currency rate, rate plan, payment term, payment, auto pay, auto renew, auto renewal, auto recharge,
  tax exempt, credit, debit, balance, opening balance, total amount, grand total, msrp, billable rate, gas, overdraft,
  daily limit, monthly limit, total budget, monthly budget, plan id, plan code, subscription plan,
]

# Things that are paid for when they are made with something to charge.
purchased: [subscription, order, membership, invoice, bill, plan, installment, instalment, booking, reservation]

# Price lists: they state amounts and move none.
offer: [price, plan, product, coupon, discount, promo, promotion, catalog, catalogue, rate, tax, taxation, sku]

# Things kept beside a risky object. Changing one does not touch the object.
inert: [
  note, comment, attachment, metadata, tag, label, report, export, template, document, file, image, logo, receipt,
  statement, webhook, event, log, domain, attribute, custom field, category, feedback, email, pdf, alert, history,
  avatar, photo, picture, icon, thumbnail, notification, reminder, preference, tracking, review, message, folder,
  description, text, csv, type,
]

# Things that any API keeps, which concern neither money nor access even where most operations do.
bystander: [
  customer, contact, person, people, company, organization, organisation, entity, vendor, supplier, employee, address,
  location, store, device, project, task, department, calendar, timesheet, inventory, stock, product, item, sandbox,
  test, theme,
]

# Secrets, and acts that grant or end access.
credential: [
  # Keys and secrets
  api key, access key, secret key, private key, ssh key, gpg key, pgp key, signing key, client key, license key,
  licence key, encryption key, deploy key, master key, account key, app key, application key, auth key, stream key,
  unlock key, keypair, key pair, keystore, key vault, keyring, hmac, jwk, pkcs, csr, secret, client secret, credential,
  kubeconfig, environment variable, env var, mnemonic, seed phrase, reveal, psk,
  # Tokens
  token, access token, refresh token, auth token, jwt, oauth, authorization code, access code, invite code, magic link,
  login link, service account, service principal, api client, api user,
  # Signing in
  password, passwd, passphrase, passcode, passkey, passwordless, login, log in, logon, signin, sign in, logout, log out,
  logoff, signout, sign out, signup, sign up, authenticate, reauthenticate, deauthorize, impersonate, impersonation,
  sudo, sso, saml, ldap, oidc, openid, kerberos, scim, identity provider, idp, change email,
  # Second factors
  mfa, otp, totp, two factor, multi factor, second factor, two step, webauthn, fido, authenticator, recovery code,
  backup code, security question, reset factor, pin code,
  # Webhooks
  webhook, web hook, webhook endpoint, webhook subscription, notification url, notification subscription,
  event subscription,
  # Other languages
  passwort, wachtwoord, senha, contrasena,
]

# The same, but only in the path or as the verb's object: prose speaks of keys of all kinds.
credential_in_path: [
  key, public key, certificate, cert, ssl, tls, hook, auth, authentication, cvc, cvv, ssh, sshkey, vault, env, pwd,
  callback, security, identity, authn, authz, rsa, dnssec, tokenize, tokenization, username, factor,
]

# The same, but only where the operation also has a word of the class "access".
credential_in_context: [pin, code, grant, consent, challenge, signature, policy, scope, client, consumer]

# Signs that an operation is about access. The class "credential" counts too.
access: [authentication, authenticated, authorization, revoke, card, expire, user, account, regenerate, rotate, reset]

# Things that decide who may do what, in an API about access.
access_in_context: [
  group, team, policy, scope, app, application, client, consumer, account, realm, tenant, code, provider, connection,
]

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
  api secret, shared secret, signing secret, webhook secret, signing key, encryption key, access key, hmac key, ssh key,
  authorized key, public key, credential, certificate, cert, keystore, kubeconfig, connection string,
  environment variable, env var, pass, pin, pin code, otp, totp, mnemonic, seed phrase, psk, shared key, master key,
  account key, app key, auth key, client key, license key, consumer key, gpg key, pgp key, jwt, csr, security answer,
  webhook, webhook url, callback url, hook url, secondary key,
]

# The same, but only inside another argument or after a prefix. Alone, they are how the caller signs in.
caller_secret: [
  access token, refresh token, auth token, api token, bearer token, bot token, oauth token, security token,
  session token,
]

# Things that exist to hold the secret that they were made with.
holder: [
  app, application, client, consumer, connection, connector, integration, provider, account, bot, endpoint,
  subscription,
]

# Things that are webhooks if they take a URL.
listener: [subscription, subscribe, subscriber, notification, endpoint, listener, trigger, integration]

# Last words of an argument that holds a URL.
locator: [url, uri, endpoint]

# Arguments that say when a URL is called.
occurrence: [event, event type, topic]

# Things that decide who may do what.
permission: [
  # Rights
  role, permission, privilege, entitlement, acl, rbac, iam, access, access control, access policy, access rule,
  access level, access right, access grant, security policy, grant, revoke, client scope, ownership, transfer ownership,
  ownership transfer, delegate, delegation,
  # People who hold them
  collaborator, authorized user, team member, guest user, user group, principal, collaboration,
  # Networks
  allowlist, allow list, whitelist, white list, ip whitelist, trusted ip, allowed ip, ip restriction, ip filter,
  ip rule, firewall, security group, security rule, trusted device, consent, allowed network, allowed origin,
  allowed host, allowed domain, trusted network, network policy, ip allowlist,
]

# The same, but only as the object of a write: prose speaks of sharing and inviting of all kinds.
sharing: [
  share, sharing, unshare, shared link, share link, public link, invite, invitation, session, right, authorization,
  authorisation, authorize, authorise, unauthorize,
]

# Bodies whose users have access, and words for their members.
organization: [
  team, organization, organisation, org, workspace, project, group, account, tenant, repository, repo, company, site,
  space, board, room, folder, realm, directory,
]
member: [member, membership, owner, admin, administrator, maintainer, moderator, manager, teammate, guest]

# Bodies whose members have no access: those of any other do.
audience: [list, playlist, audience, segment, campaign, newsletter, mailing, loyalty, pool, cluster, collection, family]

# People who can sign in, and verbs that let them in or keep them out.
user: [user, admin, administrator, staff, subuser, sub user, user account, subaccount, sub account, teammate, operator]

# The caller's own user or account.
self: [me, self, myself, account]
admitting: [
  create, add, register, invite, delete, remove, activate, reactivate, deactivate, suspend, unsuspend, enable, disable,
  lock, unlock, new, provision, deprovision, block, unblock, ban, unban, approve, assign, unassign, restore, close,
  status, state, freeze, unfreeze, associate, disassociate, attach, detach, deregister, unregister,
]

# Arguments of a user that decide whether, or under which name, the user can sign in.
standing: [active, enabled, disabled, locked, blocked, banned, suspended, status, username, login, email, group]

# Arguments that say who has access.
grant: [
  role, permission, privilege, acl, access level, access control, admin, is admin, superuser, is superuser, allowed ip,
  allowlist, auth method, authentication method, access right, access type, access policy, entitlement, whitelist,
  allow list, ip restriction, trusted ip, collaborator, principal, grantee, shared with, security group, mfa,
  two factor, sso, auth type,
]

# The same, but only in the plural.
grant_plural: [scope, right, grant, admin, owner]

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
  foreign key, key value, public key, zone transfer, data transfer, file transfer, data source, rate limit, sort order,
  in charge, change log, tax code, tax id, country code, postal code, kick off, client request, load balance, on file,
  traffic split, split test, work order, display order, access log, access point, feature request, payload, vat number,
  allow credential, send invoice, upload session, import session, return url, redirect url, success url, cancel url,
  image url,
]
