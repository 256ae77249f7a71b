# The core of Whop's API. This is not Whop's document: the facts are theirs, the words are ours.
#
# Operations follow Whop's OpenAPI document of May 2026. Those marked `x-source: sdk` are newer and follow
# @whop/sdk 0.0.42; it has no operation ids and names few scopes, so their ids are ours and their scope lists may be short.
# The same goes for those marked `x-source: python-sdk`, which are newer still and follow whop-sdk 2.6.0.
# The pin is Whop's original API version, which keeps the shapes of May (`company_id`, not `account_id`) and also serves newer
# operations. Without it, a new API key gets the newest shapes.
# Requests are complete; replies list only their most useful fields. The tests beside this file hold both against the sources.
openapi: '3.1.0'
info:
  title: Whop API (core)
  version: '1.0.0'
  x-api-version-date: '2025-01-01'
  description: Accounts, products, plans and memberships, the calls that move money or issue credentials, and the reads that verify them.
servers: [{url: 'https://api.whop.com/api/v1'}]

paths:
  /companies:
    get:
      operationId: listCompany
      tags: [Companies]
      summary: List companies
      description: Pages through the companies that the credential can act for. Use it to confirm the right one before a write.
      security: [{bearerAuth: ['company:basic:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - {name: parent_company_id, in: query, description: Keep the companies under this platform., schema: {type: [string, 'null']}}
        - $ref: '#/components/parameters/Direction'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/CompanyPage'}
        default: {$ref: '#/components/responses/Error'}

  /companies/{id}:
    get:
      operationId: retrieveCompany
      tags: [Companies]
      summary: Get a company
      description: Shows a company's name, to confirm that an id is the one meant.
      security: [{bearerAuth: ['company:basic:read']}]
      parameters: [{name: id, in: path, required: true, description: 'The company (`biz_...`), or its URL slug.', schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Company'}
        default: {$ref: '#/components/responses/Error'}

  /ledger_accounts/{id}:
    get:
      operationId: retrieveLedgerAccount
      tags: [Ledger accounts]
      summary: Get balances
      description: Shows how much a company or a user holds in each currency.
      security: [{bearerAuth: ['company:balance:read', 'payout:account:read']}]
      parameters:
        - {name: id, in: path, required: true, description: 'The ledger (`ldgr_...`), or its company or user.', schema: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/LedgerAccount'}
        default: {$ref: '#/components/responses/Error'}

  /accounts:
    get:
      operationId: listAccount
      tags: [Accounts]
      x-source: python-sdk
      summary: List accounts
      description: Pages through the businesses that the credential can see, each with its status.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/NonNullAfter'
        - $ref: '#/components/parameters/NonNullBefore'
        - $ref: '#/components/parameters/NonNullFirst'
        - $ref: '#/components/parameters/NonNullLast'
        - {name: query, in: query, description: Text to find in a title or an id., schema: {type: string}}
        - {name: status, in: query, description: Keep this status., schema: {type: string, enum: [active, suspended]}}
        - {name: parent_account_id, in: query, description: Keep the accounts under this platform., schema: {type: string}}
        - {name: owner_id, in: query, description: Keep this user's accounts., schema: {type: string}}
        - {name: volume_min, in: query, description: Least dollars ever taken., schema: {type: number}}
        - {name: volume_max, in: query, description: Most dollars ever taken., schema: {type: number}}
        - {name: created_before, in: query, description: Keep what is older than this., schema: {type: string, format: date-time}}
        - {name: created_after, in: query, description: Keep what is newer than this., schema: {type: string, format: date-time}}
        - {name: order, in: query, description: What to sort by., schema: {type: string, enum: [created_at, volume]}}
        - {name: direction, in: query, description: Sort direction., schema: {type: string, enum: [asc, desc]}}
      responses:
        '200': {$ref: '#/components/responses/AccountPage'}
        default: {$ref: '#/components/responses/Error'}

  /accounts/me:
    get:
      operationId: retrieveOwnAccount
      tags: [Accounts]
      x-source: python-sdk
      summary: Get the key's account
      description: Says which business the API key belongs to. A user's token belongs to none, so list the accounts instead.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IncludeTrading'}]
      responses:
        '200': {$ref: '#/components/responses/Account'}
        default: {$ref: '#/components/responses/Error'}

  /accounts/{id}:
    get:
      operationId: retrieveAccount
      tags: [Accounts]
      x-source: python-sdk
      summary: Get an account
      description: Reads one business. `company_formation` says how far its legal filing has come.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/AccountId'}, {$ref: '#/components/parameters/IncludeTrading'}]
      responses:
        '200': {$ref: '#/components/responses/Account'}
        default: {$ref: '#/components/responses/Error'}

  /accounts/{id}/form_company:
    post:
      operationId: formCompanyAccount
      tags: [Accounts]
      x-source: python-sdk
      summary: Form a US company
      description: >-
        Applies to register the business as an LLC or a C corporation. Nothing is filed until someone pays at the
        `checkout_url` in the result. Get the account to follow the filing.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/AccountId'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [business_name, formation_state, founders]
              properties:
                business_name: {type: string, description: 'The name to register, without its suffix.'}
                entity_type: {type: string, enum: [llc, c_corp], description: An LLC unless given.}
                entity_suffix:
                  type: string
                  description: Follows the name. It should suit the entity type.
                  enum: [LLC, L.L.C, L.L.C., Limited Liability Company, Inc, Inc., Incorporated, Corp., Corporation, C Corp,
                    C Corporation, CCorp, Company]
                formation_state:
                  type: string
                  description: Where to register.
                  enum: [AL, AK, AZ, AR, CA, CO, CT, DE, DC, FL, GA, HI, ID, IL, IN, IA, KS, KY, LA, ME, MD, MA, MI, MN, MS, MO,
                    MT, NE, NV, NH, NJ, NM, NY, NC, ND, OH, OK, OR, PA, RI, SC, SD, TN, TX, UT, VT, VA, WA, WV, WI, WY]
                use_registered_agent: {type: boolean, description: 'Let an agent receive mail, so that no address or phone is needed.'}
                business_address: {$ref: '#/components/schemas/FormationAddress'}
                business_phone: {type: string, description: With `+` and the country code.}
                business_website: {type: string}
                expedite_ein: {type: boolean, description: Pay more to get the tax number sooner. Not possible if a founder gives `ssn`.}
                share_structure:
                  type: object
                  description: A C corporation needs this.
                  required: [number_of_shares, value]
                  properties:
                    number_of_shares: {type: integer}
                    value: {type: number, description: Par value of one share in dollars.}
                founders:
                  type: array
                  items:
                    type: object
                    required: [first_name, last_name, email, phone, address, is_primary]
                    properties:
                      first_name: {type: string}
                      last_name: {type: string}
                      email: {type: string}
                      phone: {type: string, description: With `+` and the country code.}
                      address: {$ref: '#/components/schemas/FormationAddress'}
                      is_primary: {type: boolean, description: True for the one founder who answers for the filing.}
                      date_of_birth: {type: string, description: Such as 1990-12-31.}
                      ssn: {type: string, description: Only for a founder who lives in the US.}
                      ownership_percentage: {type: number, description: An LLC needs this. The founders' figures add up to 100.}
                      roles:
                        type: array
                        description: A C corporation needs all four filled. Only `director` can be shared.
                        items: {type: string, enum: [president, secretary, treasurer, director]}
      responses:
        '200':
          description: Where to pay for the filing.
          content:
            application/json:
              schema:
                type: object
                required: [checkout_session_id, checkout_url, currency, total]
                properties:
                  checkout_session_id: {type: string}
                  checkout_url: {type: string}
                  currency: {type: string}
                  total: {type: integer, description: The price in cents.}
        default: {$ref: '#/components/responses/Error'}

  /products:
    get:
      operationId: listProduct
      tags: [Products]
      summary: List products
      description: Pages through what a company sells. Prices are in the plans of each product.
      security: [{bearerAuth: ['access_pass:basic:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/CompanyId'
        - name: product_types
          in: query
          description: Keep these kinds of product.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/AccessPassTypes'}}
        - $ref: '#/components/parameters/Visibilities'
        - name: order
          in: query
          description: Sort key.
          schema: {oneOf: [{$ref: '#/components/schemas/AccessPassOrder'}, {type: 'null'}]}
        - $ref: '#/components/parameters/Direction'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/ProductPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createProduct
      tags: [Products]
      summary: Create a product
      description: Adds something for a company to sell. Give `plan_options` to create its first plan in the same call.
      security: [{bearerAuth: ['access_pass:create', 'access_pass:basic:read']}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [company_id, title]
              properties:
                company_id: {type: string, description: The company (`biz_...`).}
                title: {type: string, description: 'Name that buyers see, up to 80 characters.'}
                collect_shipping_address: {type: [boolean, 'null'], description: Ask buyers for a shipping address.}
                custom_cta: {oneOf: [{$ref: '#/components/schemas/CustomCtas'}, {type: 'null'}], description: Wording of the buy button.}
                custom_cta_url: {type: [string, 'null'], description: 'Send the buy button here, not to checkout.'}
                custom_statement_descriptor:
                  type: [string, 'null']
                  description: >-
                    Text on bank statements: 5 to 22 characters with a letter among them, and no quotes, backslashes or
                    angle brackets.
                description: {type: [string, 'null'], description: Longer text that buyers see.}
                experience_ids: {type: [array, 'null'], items: {type: string}, description: Experiences (`exp_...`) that buyers get.}
                global_affiliate_percentage: {type: [number, 'null'], description: Percent of a sale paid to any affiliate who refers it.}
                global_affiliate_status:
                  oneOf: [{$ref: '#/components/schemas/GlobalAffiliateStatuses'}, {type: 'null'}]
                  description: Whether anyone may refer buyers for a commission.
                headline: {type: [string, 'null'], description: One-line pitch.}
                member_affiliate_percentage: {type: [number, 'null'], description: Percent of a sale paid to a member who refers it.}
                member_affiliate_status:
                  oneOf: [{$ref: '#/components/schemas/GlobalAffiliateStatuses'}, {type: 'null'}]
                  description: Whether members may refer buyers for a commission.
                plan_options:
                  description: A first plan to create with the product.
                  type: [object, 'null']
                  properties:
                    base_currency:
                      oneOf: [{$ref: '#/components/schemas/Currencies'}, {type: 'null'}]
                      description: Currency of the prices.
                    billing_period: {type: [integer, 'null'], description: Days from one renewal to the next.}
                    custom_fields:
                      type: [array, 'null']
                      items: {$ref: '#/components/schemas/CustomField'}
                      description: Questions to ask at checkout.
                    initial_price:
                      type: [number, 'null']
                      description: Charged once, on top of any renewal price. In whole currency units, not cents.
                    plan_type: {oneOf: [{$ref: '#/components/schemas/PlanTypes'}, {type: 'null'}], description: 'Paid once, or recurring.'}
                    release_method:
                      oneOf: [{$ref: '#/components/schemas/ReleaseMethod'}, {type: 'null'}]
                      description: Sold at once, or through a waitlist.
                    renewal_price: {type: [number, 'null'], description: 'Charged each period. In whole currency units, not cents.'}
                    visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
                product_tax_code_id: {type: [string, 'null'], description: 'Tax category, by id.'}
                redirect_purchase_url: {type: [string, 'null'], description: Where buyers land after paying.}
                route: {type: [string, 'null'], description: Slug in the public URL.}
                send_welcome_message: {type: [boolean, 'null'], description: Greet each new buyer in support chat.}
                visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
      responses:
        '200': {$ref: '#/components/responses/Product'}
        default: {$ref: '#/components/responses/Error'}

  /products/{id}:
    get:
      operationId: retrieveProduct
      tags: [Products]
      summary: Get a product
      description: Reads one product by id or by URL slug.
      security: [{bearerAuth: ['access_pass:basic:read']}]
      parameters: [{name: id, in: path, required: true, description: 'The product (`prod_...`), or its URL slug.', schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Product'}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateProduct
      tags: [Products]
      summary: Update a product
      description: Changes only the fields that are given.
      security: [{bearerAuth: ['access_pass:update', 'access_pass:basic:read']}]
      parameters: [{$ref: '#/components/parameters/ProductId'}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                collect_shipping_address: {type: [boolean, 'null'], description: Ask buyers for a shipping address.}
                custom_cta: {oneOf: [{$ref: '#/components/schemas/CustomCtas'}, {type: 'null'}], description: Wording of the buy button.}
                custom_cta_url: {type: [string, 'null'], description: 'Send the buy button here, not to checkout.'}
                custom_statement_descriptor:
                  type: [string, 'null']
                  description: >-
                    Text on bank statements: 5 to 22 characters with a letter among them, and no quotes, backslashes or
                    angle brackets.
                description: {type: [string, 'null'], description: Longer text that buyers see.}
                gallery_images:
                  description: Pictures for the product page.
                  type: [array, 'null']
                  items:
                    type: object
                    required: [id]
                    properties:
                      id: {type: string, description: An uploaded file (`file_...`).}
                global_affiliate_percentage: {type: [number, 'null'], description: Percent of a sale paid to any affiliate who refers it.}
                global_affiliate_status:
                  oneOf: [{$ref: '#/components/schemas/GlobalAffiliateStatuses'}, {type: 'null'}]
                  description: Whether anyone may refer buyers for a commission.
                headline: {type: [string, 'null'], description: One-line pitch.}
                member_affiliate_percentage: {type: [number, 'null'], description: Percent of a sale paid to a member who refers it.}
                member_affiliate_status:
                  oneOf: [{$ref: '#/components/schemas/GlobalAffiliateStatuses'}, {type: 'null'}]
                  description: Whether members may refer buyers for a commission.
                product_tax_code_id: {type: [string, 'null'], description: 'Tax category, by id.'}
                redirect_purchase_url: {type: [string, 'null'], description: Where buyers land after paying.}
                route: {type: [string, 'null'], description: Slug in the public URL.}
                send_welcome_message: {type: [boolean, 'null'], description: Greet each new buyer in support chat.}
                store_page_config:
                  description: How the product looks in the store.
                  type: [object, 'null']
                  properties:
                    custom_cta: {type: [string, 'null'], description: Wording of the store button.}
                    show_price: {type: [boolean, 'null'], description: Display the price.}
                title: {type: [string, 'null'], description: Name that buyers see.}
                visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
      responses:
        '200': {$ref: '#/components/responses/Product'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteProduct
      tags: [Products]
      summary: Delete a product
      description: Removes the product for good. To take it off sale instead, update its `visibility`.
      security: [{bearerAuth: ['access_pass:delete']}]
      parameters: [{$ref: '#/components/parameters/ProductId'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /plans:
    get:
      operationId: listPlan
      tags: [Plans]
      summary: List plans
      description: Pages through a company's plans. A plan is one price and billing schedule for a product.
      security: [{bearerAuth: ['plan:basic:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/CompanyId'
        - $ref: '#/components/parameters/Direction'
        - {name: order, in: query, description: Sort key., schema: {oneOf: [{$ref: '#/components/schemas/PlansOrder'}, {type: 'null'}]}}
        - name: release_methods
          in: query
          description: Keep plans sold in these ways.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/ReleaseMethod'}}
        - $ref: '#/components/parameters/Visibilities'
        - name: plan_types
          in: query
          description: Keep these kinds of plan.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/PlanTypes'}}
        - $ref: '#/components/parameters/ProductIds'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/PlanPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createPlan
      tags: [Plans]
      summary: Create a plan
      description: Adds a one-time or recurring price to a product.
      security: [{bearerAuth: ['plan:create', 'access_pass:basic:read', 'plan:basic:read']}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [company_id, product_id]
              properties:
                company_id: {type: string, description: The company (`biz_...`).}
                product_id: {type: string, description: An existing product (`prod_...`).}
                adaptive_pricing_enabled: {type: [boolean, 'null'], description: Let buyers pay in their own currency.}
                billing_period: {type: [integer, 'null'], description: Days from one renewal to the next.}
                currency: {oneOf: [{$ref: '#/components/schemas/Currencies'}, {type: 'null'}], description: Currency of the amounts.}
                custom_fields:
                  type: [array, 'null']
                  items: {$ref: '#/components/schemas/CustomField'}
                  description: Questions to ask at checkout.
                description: {type: [string, 'null'], description: Longer text that buyers see.}
                expiration_days: {type: [integer, 'null'], description: 'Days of access, for a plan that expires.'}
                image:
                  description: Picture for the plan.
                  type: [object, 'null']
                  required: [id]
                  properties:
                    id: {type: string, description: An uploaded file (`file_...`).}
                initial_price:
                  type: [number, 'null']
                  description: Charged once, on top of any renewal price. In whole currency units, not cents.
                internal_notes: {type: [string, 'null'], description: Notes that buyers never see.}
                legacy_payment_method_controls: {type: [boolean, 'null'], description: Use the older payment method settings.}
                override_tax_type:
                  oneOf: [{$ref: '#/components/schemas/TaxTypes'}, {type: 'null'}]
                  description: Tax treatment for this plan alone.
                payment_method_configuration:
                  $ref: '#/components/schemas/PaymentMethodConfiguration'
                  description: Ways to pay. Without this, the company's settings apply.
                plan_type: {oneOf: [{$ref: '#/components/schemas/PlanTypes'}, {type: 'null'}], description: 'Paid once, or recurring.'}
                release_method:
                  oneOf: [{$ref: '#/components/schemas/ReleaseMethod'}, {type: 'null'}]
                  description: Sold at once, or through a waitlist.
                renewal_price: {type: [number, 'null'], description: 'Charged each period. In whole currency units, not cents.'}
                split_pay_required_payments: {type: [integer, 'null'], description: Installments after which billing stops.}
                stock: {type: [integer, 'null'], description: Units for sale; counts only if `unlimited_stock` is false.}
                title: {type: [string, 'null'], description: Name that buyers see.}
                trial_period_days: {type: [integer, 'null'], description: Free days before billing starts.}
                unlimited_stock: {type: [boolean, 'null'], description: Never sell out.}
                visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
                checkout_styling:
                  $ref: '#/components/schemas/CheckoutStyling'
                  description: Look of the checkout page. Null uses the company's.
      responses:
        '200': {$ref: '#/components/responses/Plan'}
        default: {$ref: '#/components/responses/Error'}

  /plans/{id}:
    get:
      operationId: retrievePlan
      tags: [Plans]
      summary: Get a plan
      description: Reads one plan's prices, billing period, stock and purchase link.
      security: [{bearerAuth: ['plan:basic:read']}]
      parameters: [{$ref: '#/components/parameters/PlanId'}]
      responses:
        '200': {$ref: '#/components/responses/Plan'}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updatePlan
      tags: [Plans]
      summary: Update a plan
      description: Changes only the fields that are given.
      security: [{bearerAuth: ['plan:update', 'access_pass:basic:read', 'plan:basic:read']}]
      parameters: [{$ref: '#/components/parameters/PlanId'}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                adaptive_pricing_enabled: {type: [boolean, 'null'], description: Let buyers pay in their own currency.}
                billing_period: {type: [integer, 'null'], description: Days from one renewal to the next.}
                currency: {oneOf: [{$ref: '#/components/schemas/Currencies'}, {type: 'null'}], description: Currency of the amounts.}
                custom_fields:
                  type: [array, 'null']
                  items: {$ref: '#/components/schemas/CustomField'}
                  description: Questions to ask at checkout.
                description: {type: [string, 'null'], description: Longer text that buyers see.}
                expiration_days: {type: [integer, 'null'], description: 'Days of access, for a plan that expires.'}
                image:
                  description: Picture for the plan.
                  type: [object, 'null']
                  required: [id]
                  properties:
                    id: {type: string, description: An uploaded file (`file_...`).}
                initial_price:
                  type: [number, 'null']
                  description: Charged once, on top of any renewal price. In whole currency units, not cents.
                internal_notes: {type: [string, 'null'], description: Notes that buyers never see.}
                legacy_payment_method_controls: {type: [boolean, 'null'], description: Use the older payment method settings.}
                offer_cancel_discount: {type: [boolean, 'null'], description: Offer a discount to those about to cancel.}
                override_tax_type:
                  oneOf: [{$ref: '#/components/schemas/TaxTypes'}, {type: 'null'}]
                  description: Tax treatment for this plan alone.
                payment_method_configuration:
                  $ref: '#/components/schemas/PaymentMethodConfiguration'
                  description: Ways to pay. Without this, the company's settings apply.
                renewal_price: {type: [number, 'null'], description: 'Charged each period. In whole currency units, not cents.'}
                stock: {type: [integer, 'null'], description: Units for sale; counts only if `unlimited_stock` is false.}
                strike_through_initial_price: {type: [number, 'null'], description: Crossed-out price shown beside `initial_price`.}
                strike_through_renewal_price: {type: [number, 'null'], description: Crossed-out price shown beside `renewal_price`.}
                title: {type: [string, 'null'], description: Name that buyers see.}
                trial_period_days: {type: [integer, 'null'], description: Free days before billing starts.}
                unlimited_stock: {type: [boolean, 'null'], description: Never sell out.}
                visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
                checkout_styling:
                  $ref: '#/components/schemas/CheckoutStyling'
                  description: Look of the checkout page. Null uses the company's.
      responses:
        '200': {$ref: '#/components/responses/Plan'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deletePlan
      tags: [Plans]
      summary: Delete a plan
      description: Removes the plan for good. People who bought it keep their memberships.
      security: [{bearerAuth: ['plan:delete']}]
      parameters: [{$ref: '#/components/parameters/PlanId'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /plans/{id}/calculate_tax:
    post:
      operationId: calculateTaxPlan
      tags: [Plans]
      x-source: sdk
      summary: Preview the tax on a plan
      description: Works out what a buyer in a given place would pay; nothing is charged. Give `address` or `ip_address`.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/PlanId'}, {$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                address:
                  description: Where the buyer is billed.
                  type: [object, 'null']
                  required: [country]
                  properties:
                    country: {type: string, description: Two-letter ISO 3166 code.}
                    state: {type: [string, 'null'], description: State or province code.}
                    postal_code: {type: [string, 'null'], description: Postal code.}
                    city: {type: [string, 'null'], description: City.}
                    line1: {type: [string, 'null'], description: Street and number.}
                    line2: {type: [string, 'null'], description: 'Apartment, suite or similar.'}
                ip_address: {type: string, description: Locates the buyer when there is no address.}
                tax_ids:
                  description: The tax number of a business buyer; one at most.
                  type: [array, 'null']
                  items:
                    type: object
                    properties:
                      type: {$ref: '#/components/schemas/BuyerTaxIdTypes', description: Kind of tax number.}
                      value: {type: string, description: Tax number.}
      responses:
        '200':
          description: The amounts, in cents or the like.
          content:
            application/json:
              schema:
                type: object
                required: [status, currency, subtotal, tax_amount, total, tax_behavior]
                properties:
                  status: {type: string, enum: [calculated, not_calculated]}
                  currency: {type: string}
                  subtotal: {type: number}
                  tax_amount: {type: number}
                  total: {type: number}
                  tax_behavior: {type: string, enum: [exclusive, inclusive]}
        default: {$ref: '#/components/responses/Error'}

  /members:
    get:
      operationId: listMember
      tags: [Members]
      summary: List members
      description: Pages through the people who have joined a company. What each one bought is in their memberships.
      security: [{bearerAuth: ['member:basic:read', 'member:email:read', 'member:phone:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/OptionalCompanyId'
        - $ref: '#/components/parameters/Direction'
        - name: order
          in: query
          description: Sort key.
          schema: {oneOf: [{$ref: '#/components/schemas/MembersSortableColumns'}, {type: 'null'}]}
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
        - name: access_level
          in: query
          description: Keep members with this level of access.
          schema: {oneOf: [{$ref: '#/components/schemas/AccessLevel'}, {type: 'null'}]}
        - $ref: '#/components/parameters/ProductIds'
        - $ref: '#/components/parameters/PlanIds'
        - $ref: '#/components/parameters/UserIds'
        - name: statuses
          in: query
          description: Keep these statuses.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/MemberStatuses'}}
        - $ref: '#/components/parameters/PromoCodeIds'
        - name: most_recent_actions
          in: query
          description: Keep members whose latest action is one of these.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/MemberMostRecentActions'}}
        - {name: query, in: query, description: 'A name, username or email to look for.', schema: {type: [string, 'null']}}
      responses:
        '200': {$ref: '#/components/responses/MemberPage'}
        default: {$ref: '#/components/responses/Error'}

  /members/{id}:
    get:
      operationId: retrieveMember
      tags: [Members]
      summary: Get a member
      description: Reads one person's standing with a company and their total spend.
      security: [{bearerAuth: ['member:basic:read', 'member:email:read', 'member:phone:read']}]
      parameters: [{name: id, in: path, required: true, description: The member (`mber_...`)., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Member'}
        default: {$ref: '#/components/responses/Error'}

  /memberships:
    get:
      operationId: listMembership
      tags: [Memberships]
      summary: List memberships
      description: Pages through purchases and subscriptions. With an API key, `company_id` is needed.
      security: [{bearerAuth: ['member:basic:read', 'member:email:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/OptionalCompanyId'
        - $ref: '#/components/parameters/Direction'
        - name: order
          in: query
          description: Sort key.
          schema: {oneOf: [{$ref: '#/components/schemas/MembershipsSortableColumns'}, {type: 'null'}]}
        - $ref: '#/components/parameters/ProductIds'
        - name: statuses
          in: query
          description: Keep these statuses.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/MembershipStatus'}}
        - name: cancel_options
          in: query
          description: Keep memberships canceled for these reasons.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/CancelOptions'}}
        - $ref: '#/components/parameters/PlanIds'
        - $ref: '#/components/parameters/UserIds'
        - $ref: '#/components/parameters/PromoCodeIds'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/MembershipPage'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}:
    get:
      operationId: retrieveMembership
      tags: [Memberships]
      summary: Get a membership
      description: Reads one membership by id or by license key.
      security: [{bearerAuth: ['member:basic:read', 'member:email:read']}]
      parameters:
        - {name: id, in: path, required: true, description: 'The membership (`mem_...`), or its license key.', schema: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Membership'}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateMembership
      tags: [Memberships]
      summary: Update a membership
      description: Overwrites the membership's metadata.
      security: [{bearerAuth: ['member:manage', 'member:email:read', 'member:basic:read']}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                metadata:
                  type: [object, 'null']
                  additionalProperties: true
                  description: Your own keys and values. Keys left out are lost.
      responses:
        '200': {$ref: '#/components/responses/Membership'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}/cancel:
    post:
      operationId: cancelMembership
      tags: [Memberships]
      summary: Cancel a membership
      description: Ends the membership when its paid period runs out, or at once if `cancellation_mode` says so.
      security: [{bearerAuth: ['membership:cancel', 'member:email:read', 'member:basic:read']}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                cancellation_mode:
                  oneOf: [{$ref: '#/components/schemas/MembershipCancellationModes'}, {type: 'null'}]
                  description: When access ends; `at_period_end` if left out.
      responses:
        '200': {$ref: '#/components/responses/Membership'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}/uncancel:
    post:
      operationId: uncancelMembership
      tags: [Memberships]
      summary: Undo a scheduled cancellation
      description: Keeps alive a membership that was due to end with its paid period.
      security: [{bearerAuth: ['member:manage', 'member:email:read', 'member:basic:read']}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      responses:
        '200': {$ref: '#/components/responses/Membership'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}/pause:
    post:
      operationId: pauseMembership
      tags: [Memberships]
      summary: Pause a membership
      description: Stops billing until the membership is resumed. Access continues meanwhile.
      security: [{bearerAuth: ['member:manage', 'member:email:read', 'member:basic:read']}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                void_payments: {type: [boolean, 'null'], description: Also give up on overdue payments.}
      responses:
        '200': {$ref: '#/components/responses/Membership'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}/resume:
    post:
      operationId: resumeMembership
      tags: [Memberships]
      summary: Resume a membership
      description: Restarts billing on a paused membership, from its next cycle.
      security: [{bearerAuth: ['member:manage', 'member:email:read', 'member:basic:read']}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      responses:
        '200': {$ref: '#/components/responses/Membership'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}/add_free_days:
    post:
      operationId: addFreeDaysMembership
      tags: [Memberships]
      summary: Add free days to a membership
      description: Pushes back the next renewal, the expiry or the end of the trial, at no charge.
      security: [{bearerAuth: ['member:manage', 'member:email:read', 'member:basic:read']}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [free_days]
              properties:
                free_days: {type: integer, description: 'Days to add, 1 to 1095.'}
      responses:
        '200': {$ref: '#/components/responses/Membership'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}/extend:
    post:
      operationId: extendMembership
      tags: [Memberships]
      x-source: python-sdk
      summary: Extend a membership
      description: Pushes back the membership's renewal, expiry or end of trial, free of charge.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [days]
              properties:
                days: {type: integer, description: 'How many days to give, from 1 to 1095.'}
      responses:
        '200': {$ref: '#/components/responses/ExtendedMembership'}
        default: {$ref: '#/components/responses/Error'}

  /memberships/{id}/resync_access:
    post:
      operationId: resyncAccessMembership
      tags: [Memberships]
      x-source: sdk
      summary: Resync a membership's access
      description: Grants again what the membership includes on Whop, Discord and TradingView. Telegram is not covered.
      security: [{bearerAuth: ['membership:resync_access', 'member:email:read', 'member:basic:read']}]
      parameters: [{$ref: '#/components/parameters/MembershipId'}]
      responses:
        '200':
          description: The membership.
          content:
            application/json:
              schema:
                type: object
                required: [id, cancel_at_period_end, payment_collection_paused]
                properties:
                  id: {type: string}
                  cancel_at_period_end: {type: boolean}
                  payment_collection_paused: {type: boolean}
        default: {$ref: '#/components/responses/Error'}

  /users/{id}:
    get:
      operationId: retrieveUser
      tags: [Users]
      summary: Get a user
      description: Reads a public profile by id or by username.
      security: [{bearerAuth: []}]
      parameters:
        - {name: id, in: path, required: true, description: 'The user (`user_...`), or a username.', schema: {type: string}}
        - name: company_id
          in: query
          description: Show the name and picture that the user has in this company (`biz_...`).
          schema: {type: [string, 'null']}
      responses:
        '200': {$ref: '#/components/responses/User'}
        default: {$ref: '#/components/responses/Error'}

  /payments:
    get:
      operationId: listPayment
      tags: [Payments]
      summary: List payments
      description: Pages through payments. Use it to learn whether a charge with an unknown outcome went through.
      security:
        - bearerAuth: ['payment:basic:read', 'plan:basic:read', 'access_pass:basic:read', 'member:email:read', 'member:basic:read',
            'member:phone:read', 'promo_code:basic:read']
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/OptionalCompanyId'
        - $ref: '#/components/parameters/Direction'
        - {name: order, in: query, description: Sort key., schema: {oneOf: [{$ref: '#/components/schemas/ReceiptV2Order'}, {type: 'null'}]}}
        - $ref: '#/components/parameters/ProductIds'
        - name: billing_reasons
          in: query
          description: Keep payments made for these reasons.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/BillingReasons'}}
        - name: currencies
          in: query
          description: Keep payments in these currencies.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/Currencies'}}
        - $ref: '#/components/parameters/PlanIds'
        - name: statuses
          in: query
          description: Keep these statuses.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/ReceiptStatus'}}
        - name: substatuses
          in: query
          description: Keep these detailed statuses.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/FriendlyReceiptStatus'}}
        - {name: include_free, in: query, description: Also list payments of zero., schema: {type: [boolean, 'null']}}
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
        - name: updated_before
          in: query
          description: Keep what last changed earlier than this.
          schema: {type: [string, 'null'], format: date-time}
        - name: updated_after
          in: query
          description: Keep what last changed later than this.
          schema: {type: [string, 'null'], format: date-time}
        - name: query
          in: query
          description: A buyer's name, username, email or user id, or a membership id.
          schema: {type: [string, 'null']}
      responses:
        '200': {$ref: '#/components/responses/PaymentPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createPayment
      tags: [Payments]
      summary: Charge a member
      description: >-
        Charges a saved payment method for `plan_id` or for a new `plan`. The reply comes before the charge settles: get
        the payment to see the result.
      security:
        - bearerAuth: ['payment:charge', 'plan:create', 'access_pass:create', 'access_pass:update', 'plan:basic:read',
            'access_pass:basic:read', 'member:email:read', 'member:basic:read', 'member:phone:read', 'promo_code:basic:read',
            'payment:dispute:read', 'payment:resolution_center_case:read']
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              oneOf:
                - type: object
                  required: [company_id, member_id, payment_method_id, plan]
                  properties:
                    company_id: {type: string, description: The company (`biz_...`).}
                    member_id: {type: string, description: The member to charge (`mber_...`).}
                    payment_method_id: {type: string, description: One of the member's saved payment methods.}
                    plan:
                      description: A plan to create for this charge. It needs `product` or `product_id`.
                      type: object
                      required: [currency]
                      properties:
                        currency: {$ref: '#/components/schemas/Currencies', description: Currency of the amounts.}
                        application_fee_amount:
                          type: [number, 'null']
                          description: The platform's cut from a connected company, in dollars; less than the total.
                        billing_period: {type: [integer, 'null'], description: Days from one renewal to the next.}
                        description: {type: [string, 'null'], description: Longer text that buyers see.}
                        expiration_days: {type: [integer, 'null'], description: 'Days of access, for a plan that expires.'}
                        force_create_new_plan: {type: [boolean, 'null'], description: Do not reuse an identical plan.}
                        initial_price:
                          type: [number, 'null']
                          description: Charged once, on top of any renewal price. In whole currency units, not cents.
                        internal_notes: {type: [string, 'null'], description: Notes that buyers never see.}
                        plan_type:
                          oneOf: [{$ref: '#/components/schemas/PlanTypes'}, {type: 'null'}]
                          description: Paid once, or recurring.
                        product:
                          description: A product to create, or to update if its `external_identifier` is known.
                          type: [object, 'null']
                          required: [external_identifier, title]
                          properties:
                            external_identifier: {type: string, description: Your own id for the product.}
                            title: {type: string, description: Name that buyers see.}
                            collect_shipping_address: {type: [boolean, 'null'], description: Ask buyers for a shipping address.}
                            custom_statement_descriptor:
                              type: [string, 'null']
                              description: >-
                                Text on bank statements: 5 to 22 characters with a letter among them, and no quotes,
                                backslashes or angle brackets.
                            description: {type: [string, 'null'], description: Longer text that buyers see.}
                            global_affiliate_percentage:
                              type: [number, 'null']
                              description: Percent of a sale paid to any affiliate who refers it.
                            global_affiliate_status:
                              oneOf: [{$ref: '#/components/schemas/GlobalAffiliateStatuses'}, {type: 'null'}]
                              description: Whether anyone may refer buyers for a commission.
                            headline: {type: [string, 'null'], description: One-line pitch.}
                            product_tax_code_id: {type: [string, 'null'], description: 'Tax category, by id.'}
                            redirect_purchase_url: {type: [string, 'null'], description: Where buyers land after paying.}
                            route: {type: [string, 'null'], description: Slug in the public URL.}
                            visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
                        product_id: {type: [string, 'null'], description: An existing product (`prod_...`).}
                        renewal_price: {type: [number, 'null'], description: 'Charged each period. In whole currency units, not cents.'}
                        title: {type: [string, 'null'], description: Name that buyers see.}
                        trial_period_days: {type: [integer, 'null'], description: Free days before billing starts.}
                        visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
                    metadata: {type: [object, 'null'], additionalProperties: true, description: Your own keys and values.}
                - type: object
                  required: [company_id, member_id, payment_method_id, plan_id]
                  properties:
                    company_id: {type: string, description: The company (`biz_...`).}
                    member_id: {type: string, description: The member to charge (`mber_...`).}
                    payment_method_id: {type: string, description: One of the member's saved payment methods.}
                    plan_id: {type: string, description: An existing plan (`plan_...`).}
                    metadata: {type: [object, 'null'], additionalProperties: true, description: Your own keys and values.}
      responses:
        '200': {$ref: '#/components/responses/Payment'}
        default: {$ref: '#/components/responses/Error'}

  /payments/{id}:
    get:
      operationId: retrievePayment
      tags: [Payments]
      summary: Get a payment
      description: Reads a payment's status and amounts, and whether it can be refunded, retried or voided.
      security:
        - bearerAuth: ['payment:basic:read', 'plan:basic:read', 'access_pass:basic:read', 'member:email:read', 'member:basic:read',
            'member:phone:read', 'promo_code:basic:read', 'payment:dispute:read', 'payment:resolution_center_case:read']
      parameters: [{$ref: '#/components/parameters/PaymentId'}]
      responses:
        '200': {$ref: '#/components/responses/Payment'}
        default: {$ref: '#/components/responses/Error'}

  /payments/{id}/refund:
    post:
      operationId: refundPayment
      tags: [Payments]
      summary: Refund a payment
      description: "Returns money to the buyer: all of it, unless `partial_amount` is given. The membership's status may change too."
      security:
        - bearerAuth: ['payment:manage', 'plan:basic:read', 'access_pass:basic:read', 'member:email:read', 'member:basic:read',
            'member:phone:read', 'promo_code:basic:read', 'payment:dispute:read', 'payment:resolution_center_case:read']
      parameters: [{$ref: '#/components/parameters/PaymentId'}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                partial_amount:
                  type: [number, 'null']
                  description: How much to return, in the currency that the buyer paid in. Leave out to return everything.
      responses:
        '200': {$ref: '#/components/responses/Payment'}
        default: {$ref: '#/components/responses/Error'}

  /payments/{id}/retry:
    post:
      operationId: retryPayment
      tags: [Payments]
      summary: Retry a payment
      description: Charges the same payment method again for a payment that failed or is pending.
      security:
        - bearerAuth: ['payment:manage', 'plan:basic:read', 'access_pass:basic:read', 'member:email:read', 'member:basic:read',
            'member:phone:read', 'promo_code:basic:read', 'payment:dispute:read', 'payment:resolution_center_case:read']
      parameters: [{$ref: '#/components/parameters/PaymentId'}]
      responses:
        '200': {$ref: '#/components/responses/Payment'}
        default: {$ref: '#/components/responses/Error'}

  /payments/{id}/void:
    post:
      operationId: voidPayment
      tags: [Payments]
      summary: Void a payment
      description: Calls off a payment before it settles. After that, refund it instead.
      security:
        - bearerAuth: ['payment:manage', 'plan:basic:read', 'access_pass:basic:read', 'member:email:read', 'member:basic:read',
            'member:phone:read', 'promo_code:basic:read', 'payment:dispute:read', 'payment:resolution_center_case:read']
      parameters: [{$ref: '#/components/parameters/PaymentId'}]
      responses:
        '200': {$ref: '#/components/responses/Payment'}
        default: {$ref: '#/components/responses/Error'}

  /payments/{payment_id}/return_url:
    patch:
      operationId: updateReturnUrlPayment
      tags: [Payments]
      x-source: python-sdk
      summary: Change a payment's return URL
      description: Sets the page to which the buyer is sent back from a step on another site, such as a bank's check.
      security: [{bearerAuth: []}]
      parameters: [{name: payment_id, in: path, required: true, description: The payment (`pay_...`)., schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [return_url]
              properties:
                return_url: {type: string, description: 'A full https URL, of 2,048 characters or fewer.'}
      responses:
        '200': {$ref: '#/components/responses/ReturnUrl'}
        default: {$ref: '#/components/responses/Error'}

  /refunds:
    get:
      operationId: listRefund
      tags: [Refunds]
      summary: List refunds
      description: Pages through refunds. Filter by `payment_id` to check that a refund was made.
      security: [{bearerAuth: ['payment:basic:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - {name: payment_id, in: query, description: Keep the refunds of this payment (`pay_...`)., schema: {type: [string, 'null']}}
        - $ref: '#/components/parameters/OptionalCompanyId'
        - {name: user_id, in: query, description: Keep the refunds of this user (`user_...`)., schema: {type: [string, 'null']}}
        - $ref: '#/components/parameters/Direction'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/RefundPage'}
        default: {$ref: '#/components/responses/Error'}

  /refunds/{id}:
    get:
      operationId: retrieveRefund
      tags: [Refunds]
      summary: Get a refund
      description: Reads one refund's amount and status.
      security: [{bearerAuth: ['payment:basic:read', 'member:email:read', 'member:basic:read', 'member:phone:read']}]
      parameters: [{name: id, in: path, required: true, description: The refund's id., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Refund'}
        default: {$ref: '#/components/responses/Error'}

  /payment_methods:
    get:
      operationId: listPaymentMethod
      tags: [Payment methods]
      summary: List saved payment methods
      description: Pages through the cards and accounts that can be charged. Give `member_id` or `company_id`, not both.
      security: [{bearerAuth: ['member:payment_methods:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/MemberId'
        - $ref: '#/components/parameters/OptionalCompanyId'
        - $ref: '#/components/parameters/Direction'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/PaymentMethodPage'}
        default: {$ref: '#/components/responses/Error'}

  /payment_methods/{id}:
    get:
      operationId: retrievePaymentMethod
      tags: [Payment methods]
      summary: Get a saved payment method
      description: Reads one card or account that can be charged. Give `member_id` or `company_id`, not both.
      security: [{bearerAuth: ['member:payment_methods:read']}]
      parameters:
        - {name: id, in: path, required: true, description: The payment method's id., schema: {type: string}}
        - $ref: '#/components/parameters/OptionalCompanyId'
        - $ref: '#/components/parameters/MemberId'
      responses:
        '200': {$ref: '#/components/responses/PaymentMethod'}
        default: {$ref: '#/components/responses/Error'}

  /payment_method_domains:
    get:
      operationId: listPaymentMethodDomain
      tags: [Payment Method Domains]
      x-source: python-sdk
      summary: List wallet domains
      description: Pages through the hostnames that are registered for Apple Pay.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/NonNullAfter'
        - $ref: '#/components/parameters/NonNullBefore'
        - $ref: '#/components/parameters/NonNullFirst'
        - $ref: '#/components/parameters/NonNullLast'
        - $ref: '#/components/parameters/OwnerAccountId'
        - {name: hostname, in: query, description: Keep this one hostname., schema: {type: string}}
        - {name: status, in: query, description: Keep this status., schema: {type: string, enum: [pending, verified]}}
        - {name: provider, in: query, description: Keep this wallet., schema: {type: string, enum: [apple]}}
        - {name: created_before, in: query, description: Keep what is older than this., schema: {type: string, format: date-time}}
        - {name: created_after, in: query, description: Keep what is newer than this., schema: {type: string, format: date-time}}
        - {name: order, in: query, description: What to sort by., schema: {type: string, enum: [created_at]}}
        - {name: direction, in: query, description: Sort direction., schema: {type: string, enum: [asc, desc]}}
      responses:
        '200': {$ref: '#/components/responses/PaymentMethodDomainPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createPaymentMethodDomain
      tags: [Payment Method Domains]
      x-source: python-sdk
      summary: Register a wallet domain
      description: >-
        Lets a hostname show Apple Pay. It stays `pending` until it serves Apple's association file and is verified.
      security: [{bearerAuth: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [hostname]
              properties:
                hostname: {type: string, description: Such as `shop.example.com`.}
                account_id: {type: string, description: The company (`biz_...`). A company's own key can leave it out.}
      responses:
        '200': {$ref: '#/components/responses/PaymentMethodDomain'}
        default: {$ref: '#/components/responses/Error'}

  /payment_method_domains/{id}:
    get:
      operationId: retrievePaymentMethodDomain
      tags: [Payment Method Domains]
      x-source: python-sdk
      summary: Get a wallet domain
      description: Shows whether a hostname has been verified.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/PaymentMethodDomainId'}]
      responses:
        '200': {$ref: '#/components/responses/PaymentMethodDomain'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deletePaymentMethodDomain
      tags: [Payment Method Domains]
      x-source: python-sdk
      summary: Remove a wallet domain
      description: Buyers on that hostname can then no longer use the wallet.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/PaymentMethodDomainId'}]
      responses:
        '200': {$ref: '#/components/responses/Deleted'}
        default: {$ref: '#/components/responses/Error'}

  /payment_method_domains/{id}/verify:
    post:
      operationId: verifyPaymentMethodDomain
      tags: [Payment Method Domains]
      x-source: python-sdk
      summary: Verify a wallet domain
      description: Has the wallet's provider look for the association file again.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/PaymentMethodDomainId'}]
      responses:
        '200': {$ref: '#/components/responses/PaymentMethodDomain'}
        default: {$ref: '#/components/responses/Error'}

  /setup_intents:
    get:
      operationId: listSetupIntent
      tags: [Setup intents]
      summary: List setup intents
      description: Pages through attempts to save a payment method without charging it.
      security: [{bearerAuth: ['payment:setup_intent:read', 'member:basic:read', 'member:email:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/CompanyId'
        - $ref: '#/components/parameters/Direction'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/SetupIntentPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createSetupIntent
      tags: [Setup Intents]
      x-source: python-sdk
      summary: Save a payment method
      description: >-
        Starts to store a payment method for later use, and charges nothing. Give `confirmation_token` or
        `payment_method_id`. The work goes on after the reply, so read the setup intent to learn how it ended.
      security: [{bearerAuth: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account_id]
              properties:
                account_id: {type: string, description: The company that will use the method (`biz_...`).}
                confirmation_token: {type: string, description: Stands for details that the buyer has just entered.}
                payment_method_id: {type: string, description: A stored method to check again (`payt_...`).}
                currency: {type: string, description: What the method will pay in; `usd` if left out.}
                email: {type: string, description: Replaces the buyer's address in `confirmation_token`.}
                owner_id: {type: string, description: 'The company or user that will own the method, if not the buyer.'}
                purpose: {type: string, enum: [ads_billing], description: Only for a card that will pay for ads.}
                return_url: {type: string, description: The https page to which the buyer comes back.}
                three_ds_level:
                  type: string
                  enum: [mandate_challenge, mandate_if_required, frictionless_if_required]
                  description: How readily the buyer gets a 3D Secure challenge.
                metadata: {type: object, additionalProperties: {type: string}, description: Your own labels.}
      responses:
        '200': {$ref: '#/components/responses/StartedSetupIntent'}
        default: {$ref: '#/components/responses/Error'}

  /setup_intents/{id}:
    get:
      operationId: retrieveSetupIntent
      tags: [Setup intents]
      summary: Get a setup intent
      description: Shows whether a payment method was saved, or why not.
      security: [{bearerAuth: ['payment:setup_intent:read', 'member:basic:read', 'member:email:read']}]
      parameters: [{name: id, in: path, required: true, description: The setup intent's id., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/SetupIntent'}
        default: {$ref: '#/components/responses/Error'}

  /setup_intents/{setup_intent_id}/return_url:
    patch:
      operationId: updateReturnUrlSetupIntent
      tags: [Setup Intents]
      x-source: python-sdk
      summary: Change a setup intent's return URL
      description: Sets the page to which the buyer is sent back from a step on another site, such as a bank's check.
      security: [{bearerAuth: []}]
      parameters: [{name: setup_intent_id, in: path, required: true, description: The setup intent's id., schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [return_url]
              properties:
                return_url: {type: string, description: 'A full https URL, of 2,048 characters or fewer.'}
      responses:
        '200': {$ref: '#/components/responses/ReturnUrl'}
        default: {$ref: '#/components/responses/Error'}

  /invoices:
    get:
      operationId: listInvoice
      tags: [Invoices]
      summary: List invoices
      description: Pages through the invoices that a company has drafted or issued.
      security: [{bearerAuth: ['invoice:basic:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/OptionalCompanyId'
        - $ref: '#/components/parameters/Direction'
        - $ref: '#/components/parameters/ProductIds'
        - name: collection_methods
          in: query
          description: Keep invoices collected in these ways.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/InvoiceCollectionMethods'}}
        - name: statuses
          in: query
          description: Keep these statuses.
          schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/InvoiceStatuses'}}
        - name: order
          in: query
          description: Sort key.
          schema: {oneOf: [{$ref: '#/components/schemas/InvoicesSortableColumns'}, {type: 'null'}]}
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/InvoicePage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createInvoice
      tags: [Invoices]
      summary: Create an invoice
      description: >-
        Bills a customer for `product_id` or for a new `product`. Unless it is a draft, this emails them or charges
        their saved payment method.
      security: [{bearerAuth: ['invoice:create']}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              oneOf:
                - type: object
                  required: [company_id, plan, collection_method, product]
                  properties:
                    company_id: {type: string, description: The company (`biz_...`).}
                    product:
                      description: A new product to bill for.
                      type: object
                      required: [title]
                      properties:
                        title: {type: string, description: Name that buyers see.}
                        product_tax_code_id: {type: [string, 'null'], description: 'Tax category, by id.'}
                    plan: {$ref: '#/components/schemas/InvoicePlan', description: 'What the invoice charges, and how often.'}
                    collection_method:
                      $ref: '#/components/schemas/InvoiceCollectionMethods'
                      description: '`charge_automatically` takes the money from a saved payment method; `send_invoice` emails a bill.'
                    customer_name: {type: [string, 'null'], description: Needed if there is no `member_id`.}
                    email_address: {type: [string, 'null'], description: Needed if there is no `member_id`.}
                    member_id: {type: [string, 'null'], description: The member to bill (`mber_...`).}
                    due_date: {type: [string, 'null'], format: date-time, description: Last moment to pay. Only a draft may go without.}
                    automatically_finalizes_at:
                      type: [string, 'null']
                      format: date-time
                      description: Charge or send the invoice at this time.
                    billing_address:
                      $ref: '#/components/schemas/BillingAddress'
                      description: A new address. Excludes `mailing_address_id`.
                    charge_buyer_fee: {type: [boolean, 'null'], description: Add the buyer fee to the bill.}
                    line_items:
                      type: [array, 'null']
                      items: {$ref: '#/components/schemas/LineItem'}
                      description: A breakdown, which must add up to the plan's price.
                    mailing_address_id: {type: [string, 'null'], description: A saved address. Excludes `billing_address`.}
                    payment_method_id: {type: [string, 'null'], description: 'The saved payment method, for `charge_automatically`.'}
                    payment_token_id: {type: [string, 'null'], description: 'The payment token, for `charge_automatically`.'}
                    save_as_draft: {type: [boolean, 'null'], description: 'Only save it: send nothing, charge nothing.'}
                    subscription_billing_anchor_at:
                      type: [string, 'null']
                      format: date-time
                      description: Date from which renewals are counted.
                - type: object
                  required: [company_id, plan, collection_method, product_id]
                  properties:
                    company_id: {type: string, description: The company (`biz_...`).}
                    product_id: {type: string, description: An existing product (`prod_...`).}
                    plan: {$ref: '#/components/schemas/InvoicePlan', description: 'What the invoice charges, and how often.'}
                    collection_method:
                      $ref: '#/components/schemas/InvoiceCollectionMethods'
                      description: '`charge_automatically` takes the money from a saved payment method; `send_invoice` emails a bill.'
                    customer_name: {type: [string, 'null'], description: Needed if there is no `member_id`.}
                    email_address: {type: [string, 'null'], description: Needed if there is no `member_id`.}
                    member_id: {type: [string, 'null'], description: The member to bill (`mber_...`).}
                    due_date: {type: [string, 'null'], format: date-time, description: Last moment to pay. Only a draft may go without.}
                    automatically_finalizes_at:
                      type: [string, 'null']
                      format: date-time
                      description: Charge or send the invoice at this time.
                    billing_address:
                      $ref: '#/components/schemas/BillingAddress'
                      description: A new address. Excludes `mailing_address_id`.
                    charge_buyer_fee: {type: [boolean, 'null'], description: Add the buyer fee to the bill.}
                    line_items:
                      type: [array, 'null']
                      items: {$ref: '#/components/schemas/LineItem'}
                      description: A breakdown, which must add up to the plan's price.
                    mailing_address_id: {type: [string, 'null'], description: A saved address. Excludes `billing_address`.}
                    payment_method_id: {type: [string, 'null'], description: 'The saved payment method, for `charge_automatically`.'}
                    payment_token_id: {type: [string, 'null'], description: 'The payment token, for `charge_automatically`.'}
                    save_as_draft: {type: [boolean, 'null'], description: 'Only save it: send nothing, charge nothing.'}
                    subscription_billing_anchor_at:
                      type: [string, 'null']
                      format: date-time
                      description: Date from which renewals are counted.
      responses:
        '200': {$ref: '#/components/responses/Invoice'}
        default: {$ref: '#/components/responses/Error'}

  /invoices/{id}:
    get:
      operationId: retrieveInvoice
      tags: [Invoices]
      summary: Get an invoice
      description: Reads one invoice's status, due date and price.
      security: [{bearerAuth: ['invoice:basic:read']}]
      parameters:
        - {name: id, in: path, required: true, description: "The invoice's id, or its `fetch_invoice_token`.", schema: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Invoice'}
        default: {$ref: '#/components/responses/Error'}

  /invoices/{id}/mark_paid:
    post:
      operationId: markPaidInvoice
      tags: [Invoices]
      summary: Mark an invoice paid
      description: Records that an open invoice was settled some other way. Nobody is charged.
      security: [{bearerAuth: ['invoice:update']}]
      parameters: [{$ref: '#/components/parameters/InvoiceId'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /invoices/{id}/mark_uncollectible:
    post:
      operationId: markUncollectibleInvoice
      tags: [Invoices]
      summary: Mark an invoice uncollectible
      description: Writes off an open invoice as a bad debt.
      security: [{bearerAuth: ['invoice:update']}]
      parameters: [{$ref: '#/components/parameters/InvoiceId'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /invoices/{id}/void:
    post:
      operationId: voidInvoice
      tags: [Invoices]
      summary: Void an invoice
      description: Withdraws an open invoice for good; the customer can no longer pay it.
      security: [{bearerAuth: ['invoice:update']}]
      parameters: [{$ref: '#/components/parameters/InvoiceId'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /transfers:
    get:
      operationId: listTransfer
      tags: [Transfers]
      summary: List transfers
      description: Pages through movements between Whop balances, by sender or by recipient.
      security: [{bearerAuth: ['payout:transfer:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - name: origin_id
          in: query
          description: Keep what this party sent (`user_...`, `biz_...` or `ldgr_...`).
          schema: {type: [string, 'null']}
        - name: destination_id
          in: query
          description: Keep what this party received (`user_...`, `biz_...` or `ldgr_...`).
          schema: {type: [string, 'null']}
        - name: order
          in: query
          description: Sort key.
          schema: {oneOf: [{$ref: '#/components/schemas/CreditTransactionTransfersSortableColumns'}, {type: 'null'}]}
        - $ref: '#/components/parameters/Direction'
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/TransferPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createTransfer
      tags: [Transfers]
      summary: Transfer funds
      description: Moves money from one Whop balance to another.
      security: [{bearerAuth: ['payout:transfer_funds']}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [amount, currency, destination_id, origin_id]
              properties:
                amount: {type: number, description: 'In whole currency units, not cents.'}
                currency: {$ref: '#/components/schemas/Currencies', description: Currency of the amounts.}
                destination_id: {type: string, description: 'The recipient (`user_...`, `biz_...` or `ldgr_...`).'}
                origin_id: {type: string, description: 'The sender (`user_...`, `biz_...` or `ldgr_...`).'}
                idempotence_key: {type: [string, 'null'], description: 'Repeat the same value on a retry, so that the money moves once.'}
                metadata: {type: [object, 'null'], additionalProperties: true, description: Your own keys and values.}
                notes: {type: [string, 'null'], description: A memo of at most 50 characters.}
      responses:
        '200': {$ref: '#/components/responses/Transfer'}
        default: {$ref: '#/components/responses/Error'}

  /transfers/{id}:
    get:
      operationId: retrieveTransfer
      tags: [Transfers]
      summary: Get a transfer
      description: Reads one transfer's amount, fee and parties.
      security: [{bearerAuth: ['payout:transfer:read']}]
      parameters: [{name: id, in: path, required: true, description: The transfer's id., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Transfer'}
        default: {$ref: '#/components/responses/Error'}

  /topups:
    post:
      operationId: createTopup
      tags: [Topups]
      summary: Top up a balance
      description: Charges a saved payment method and credits the company's balance, free of fees and tax.
      security: [{bearerAuth: ['payment:charge']}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [amount, company_id, currency, payment_method_id]
              properties:
                amount: {type: number, description: 'In whole currency units, not cents.'}
                company_id: {type: string, description: The company (`biz_...`).}
                currency: {$ref: '#/components/schemas/Currencies', description: Currency of the amounts.}
                payment_method_id: {type: string, description: The saved payment method to charge.}
      responses:
        '200': {$ref: '#/components/responses/Topup'}
        default: {$ref: '#/components/responses/Error'}

  /deposits:
    post:
      operationId: createDeposit
      tags: [Deposits]
      x-source: sdk
      summary: Get deposit instructions
      description: Gives the crypto addresses, bank details and hosted page through which an account can be funded.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [destination]
              properties:
                destination:
                  oneOf:
                    - {type: string}
                    - type: object
                      properties:
                        account_id: {type: string, description: The account to fund.}
                        address: {type: string, description: The wallet to fund.}
                        network: {type: string, description: The network of that wallet.}
                  description: An account id or a wallet address.
                amount: {type: number, description: Amount to suggest on the hosted page.}
                network: {type: [string, 'null'], description: Use this network for the destination.}
                metadata: {type: object, additionalProperties: true, description: 'Your own keys and values, echoed in the reply.'}
      responses:
        '200':
          description: The ways to deposit.
          content:
            application/json:
              schema:
                type: object
                required: [account_id, hosted_url, methods]
                properties:
                  account_id: {type: [string, 'null']}
                  hosted_url: {type: [string, 'null']}
                  methods:
                    type: object
                    required: [crypto, bank]
                    properties:
                      crypto:
                        type: array
                        items:
                          type: object
                          required: [name, deposit_address]
                          properties:
                            name: {type: string}
                            deposit_address: {type: [string, 'null']}
                      bank: {type: [object, 'null']}
                  amount: {type: string}
        default: {$ref: '#/components/responses/Error'}

  /payouts:
    get:
      operationId: listPayout
      tags: [Payouts]
      x-source: sdk
      summary: List payouts
      description: Pages through payouts, newest first. Give `account_id` or `user_id`, not both.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/NonNullAfter'
        - $ref: '#/components/parameters/NonNullBefore'
        - $ref: '#/components/parameters/NonNullFirst'
        - $ref: '#/components/parameters/NonNullLast'
        - $ref: '#/components/parameters/OwnerAccountId'
        - $ref: '#/components/parameters/OwnerUserId'
        - {name: currency, in: query, description: Keep payouts in this currency., schema: {type: string}}
      responses:
        '200':
          description: One page of results.
          content:
            application/json:
              schema:
                type: object
                required: [data, page_info]
                properties:
                  data: {type: array, items: {$ref: '#/components/schemas/Payout'}}
                  page_info: {type: object, description: Holds the cursors of this page.}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createPayout
      tags: [Payouts]
      x-source: sdk
      summary: Send a payout
      description: >-
        Sends money from a stablecoin balance to a saved payout method. It settles later: look in the list of payouts
        for its id under `payout_request_id`.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account_id, amount, payout_method_id]
              properties:
                account_id: {type: string, description: The company that pays (`biz_...`).}
                amount: {type: number, description: 'In whole currency units, not cents.'}
                payout_method_id: {type: string, description: Where the money goes (`potk_...`).}
                currency: {type: string, description: Currency of `amount`; `usd` if left out.}
      responses:
        '200':
          description: The payout as requested.
          content:
            application/json:
              schema:
                type: object
                required: [id, status, amount, currency, fee_amount, created_at]
                properties:
                  id: {type: string}
                  status: {type: string, enum: [requested, in_transit, denied, completed, failed, canceled]}
                  amount: {type: number}
                  currency: {type: string}
                  fee_amount: {type: number}
                  created_at: {type: string}
        default: {$ref: '#/components/responses/Error'}

  /payouts/{id}:
    get:
      operationId: retrievePayout
      tags: [Payouts]
      x-source: python-sdk
      summary: Get a payout
      description: Shows how far a payout has got, and whether it can still be canceled.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/PayoutId'
        - $ref: '#/components/parameters/OwnerAccountId'
        - $ref: '#/components/parameters/OwnerUserId'
      responses:
        '200': {$ref: '#/components/responses/PayoutState'}
        default: {$ref: '#/components/responses/Error'}

  /payouts/{id}/cancel:
    post:
      operationId: cancelPayout
      tags: [Payouts]
      x-source: python-sdk
      summary: Cancel a payout
      description: >-
        Stops a payout and puts the money back in the balance. One that has already left may go through all the same, so
        read its status afterwards. Give `account_id` or `user_id`, not both.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/PayoutId'
        - $ref: '#/components/parameters/OwnerAccountId'
        - $ref: '#/components/parameters/OwnerUserId'
      responses:
        '200': {$ref: '#/components/responses/PayoutState'}
        default: {$ref: '#/components/responses/Error'}

  /payouts/methods:
    get:
      operationId: listMethodsPayout
      tags: [Payouts]
      x-source: sdk
      summary: List payout methods, with quotes
      description: >-
        Pages through the places where an account or user can be paid, and can price a payout to each. Give `account_id`
        or `user_id`, not both.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/NonNullAfter'
        - $ref: '#/components/parameters/NonNullBefore'
        - $ref: '#/components/parameters/NonNullFirst'
        - $ref: '#/components/parameters/NonNullLast'
        - $ref: '#/components/parameters/OwnerAccountId'
        - $ref: '#/components/parameters/OwnerUserId'
        - name: status
          in: query
          description: Keep unused, working or failing methods.
          schema: {type: string, enum: [created, active, broken]}
        - name: amount
          in: query
          description: Quote fees and arrival for a payout of this size. Pages then hold 25 at most.
          schema: {type: number}
        - {name: currency, in: query, description: Currency of `amount`., schema: {type: string}}
        - {name: include_available, in: query, description: Also list the destinations that could be added., schema: {type: boolean}}
        - {name: destination_id, in: query, description: Show the fields that this destination (`pd_...`) asks for., schema: {type: string}}
        - {name: destination_currency, in: query, description: 'With `destination_id`, the currency to be paid in.', schema: {type: string}}
      responses:
        '200':
          description: One page of results.
          content:
            application/json:
              schema:
                type: object
                required: [data, page_info]
                properties:
                  data: {type: array, items: {$ref: '#/components/schemas/SavedPayoutMethod'}}
                  page_info: {type: object, description: Holds the cursors of this page.}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createMethodPayout
      tags: [Payouts]
      x-source: sdk
      summary: Add a payout method
      description: Saves a new place to be paid. To learn which `fields` it needs, list payout methods with `destination_id`.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [destination_id, fields, nickname]
              properties:
                destination_id: {type: string, description: The kind of destination (`pd_...`).}
                fields: {type: object, additionalProperties: {type: string}, description: 'What the destination asks for, by field id.'}
                nickname: {type: string, description: 'A label, not yet used for this destination.'}
                account_id: {type: string, description: The owning company (`biz_...`).}
                user_id: {type: string, description: The owning user (`user_...`).}
                destination_currency: {type: string, description: Currency to be paid in.}
                is_default: {type: boolean, description: Use it unless another is chosen.}
      responses:
        '200': {description: The payout method., content: {application/json: {schema: {$ref: '#/components/schemas/SavedPayoutMethod'}}}}
        default: {$ref: '#/components/responses/Error'}

  /payouts/methods/{id}:
    patch:
      operationId: updateMethodPayout
      tags: [Payouts]
      x-source: python-sdk
      summary: Update a payout method
      description: Renames a payout method, or makes it the default.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/PayoutMethodId'}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                nickname: {type: string, description: 'Its new name, of 1 to 100 characters.'}
                is_default: {type: boolean, description: Only `true` is taken.}
      responses:
        '200': {$ref: '#/components/responses/UpdatedPayoutMethod'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteMethodPayout
      tags: [Payouts]
      x-source: python-sdk
      summary: Delete a payout method
      description: No more payouts can go to it.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/PayoutMethodId'}]
      responses:
        '200': {$ref: '#/components/responses/Deleted'}
        default: {$ref: '#/components/responses/Error'}

  /payout_methods:
    get:
      operationId: listPayoutMethod
      tags: [Payout methods]
      summary: List a company's payout methods
      description: Pages through the active places where a company can be paid, newest first.
      security: [{bearerAuth: ['payout:destination:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/CompanyId'
      responses:
        '200': {$ref: '#/components/responses/PayoutMethodPage'}
        default: {$ref: '#/components/responses/Error'}

  /payout_methods/{id}:
    get:
      operationId: retrievePayoutMethod
      tags: [Payout methods]
      summary: Get a payout method
      description: Reads one payout method, with its account number masked.
      security: [{bearerAuth: ['payout:destination:read']}]
      parameters: [{name: id, in: path, required: true, description: The payout method (`potk_...`)., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/PayoutMethod'}
        default: {$ref: '#/components/responses/Error'}

  /swaps:
    get:
      operationId: listSwap
      tags: [Swaps]
      x-source: sdk
      summary: List swaps
      description: "Gives at most one swap: the account's running or latest one."
      security: [{bearerAuth: []}]
      parameters:
        - {name: account_id, in: query, required: true, description: Whose wallet (`biz_...` or `user_...`)., schema: {type: string}}
      responses:
        '200':
          description: No swap, or one.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {type: array, items: {$ref: '#/components/schemas/Swap'}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createSwap
      tags: [Swaps]
      x-source: sdk
      summary: Swap tokens
      description: "Exchanges one token in the account's wallet for another. It finishes later: get the swap to see the result."
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account_id, amount, from_token, to_token]
              properties:
                account_id: {type: string, description: Whose wallet (`biz_...` or `user_...`).}
                amount: {type: string, description: 'How much of `from_token` to give, as a decimal string.'}
                from_token: {type: string, description: 'Token to give: a ticker or contract address.'}
                to_token: {type: string, description: 'Token to get: a ticker or contract address.'}
                from_chain: {type: [string, number, 'null'], description: 'Chain name or id, if not that of `from_token`.'}
                to_chain: {type: [string, number, 'null'], description: 'Chain name or id, if not that of `to_token`.'}
                slippage_bps: {type: [number, 'null'], description: 'How far the price may slip, in hundredths of a percent.'}
      responses:
        '200':
          description: The swap as started.
          content:
            application/json:
              schema:
                type: object
                required: [id, account_id, status]
                properties:
                  id: {type: string}
                  account_id: {type: string}
                  status: {type: string}
                  rate: {type: string}
                  amount_out_expected: {type: string}
                  amount_out_min: {type: string}
        default: {$ref: '#/components/responses/Error'}

  /swaps/quote:
    post:
      operationId: createQuoteSwap
      tags: [Swaps]
      x-source: sdk
      summary: Quote a swap
      description: Prices an exchange of tokens without making it.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [amount, from_token, to_token]
              properties:
                amount: {type: string, description: 'How much of `from_token` to give, as a decimal string.'}
                from_token: {type: string, description: 'Token to give: a ticker or contract address.'}
                to_token: {type: string, description: 'Token to get: a ticker or contract address.'}
                from_chain: {type: [string, number, 'null'], description: 'Chain name or id, if not that of `from_token`.'}
                to_chain: {type: [string, number, 'null'], description: 'Chain name or id, if not that of `to_token`.'}
                slippage_bps: {type: [number, 'null'], description: 'How far the price may slip, in hundredths of a percent.'}
                from_address: {type: [string, 'null'], description: The wallet that would give.}
                to_address: {type: [string, 'null'], description: The wallet that would get.}
                metadata: {type: object, additionalProperties: true, description: 'Your own keys and values, echoed in the reply.'}
      responses:
        '200':
          description: The quote.
          content:
            application/json:
              schema:
                type: object
                required: [amount_in, amount_out, rate, fee_bps]
                properties:
                  amount_in: {type: string}
                  amount_out: {type: string}
                  rate: {type: string}
                  fee_bps: {type: number}
                  amount_out_min: {type: string}
        default: {$ref: '#/components/responses/Error'}

  /swaps/{id}:
    get:
      operationId: retrieveSwap
      tags: [Swaps]
      x-source: sdk
      summary: Get a swap
      description: Reads a swap's status and its transaction hashes.
      security: [{bearerAuth: []}]
      parameters: [{name: id, in: path, required: true, description: The swap's id., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Swap'}
        default: {$ref: '#/components/responses/Error'}

  /cards:
    get:
      operationId: listCard
      tags: [Cards]
      x-source: sdk
      summary: List issued cards
      description: Lists virtual cards and pending invitations, without card numbers. Give `account_id` or `user_id`, not both.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/OwnerAccountId'}, {$ref: '#/components/parameters/OwnerUserId'}]
      responses:
        '200':
          description: All the cards.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {type: array, items: {$ref: '#/components/schemas/Card'}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createCard
      tags: [Cards]
      x-source: sdk
      summary: Issue a card
      description: >-
        Creates a virtual card that spends from a balance; a new cardholder may get an invitation first. Give
        `account_id` or `user_id`, not both.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                account_id: {type: string, description: The owning company (`biz_...`).}
                user_id: {type: string, description: The owning user (`user_...`).}
                assigned_user_id: {type: string, description: The cardholder (`user_...`). A business must name one.}
                name: {type: string, description: A label for the card.}
                spend_limit: {type: number, description: Most dollars that it may spend in one window.}
                spend_limit_frequency: {type: string, enum: [daily, weekly, monthly, one_time], description: The window of `spend_limit`.}
                transaction_limit: {type: number, description: Most dollars that it may spend at once.}
      responses:
        '200': {$ref: '#/components/responses/Card'}
        default: {$ref: '#/components/responses/Error'}

  /cards/{card_id}:
    get:
      operationId: retrieveCard
      tags: [Cards]
      x-source: sdk
      summary: Get an issued card
      description: Reads one card. For an active card the reply holds its full number and security code.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/CardId'
        - $ref: '#/components/parameters/OwnerAccountId'
        - $ref: '#/components/parameters/OwnerUserId'
      responses:
        '200': {$ref: '#/components/responses/Card'}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateCard
      tags: [Cards]
      x-source: sdk
      summary: Update an issued card
      description: Renames, limits, freezes or cancels a card, or sets its PIN or address. Give `account_id` or `user_id`, not both.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/CardId'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                account_id: {type: string, description: The owning company (`biz_...`).}
                user_id: {type: string, description: The owning user (`user_...`).}
                name: {type: string, description: A label for the card.}
                spend_limit: {type: number, description: Most dollars that it may spend in one window.}
                spend_limit_frequency: {type: string, enum: [daily, weekly, monthly, one_time], description: The window of `spend_limit`.}
                transaction_limit: {type: number, description: Most dollars that it may spend at once.}
                remove_limit: {type: boolean, description: True lifts the spending limit.}
                frozen: {type: boolean, description: True blocks spending; false allows it again.}
                canceled: {type: boolean, description: True ends the card for good. Send no other change with it.}
                pin: {type: string, description: Four digits. Only the cardholder may set it.}
                billing:
                  description: A whole new billing address.
                  type: object
                  required: [line1, city, region, postal_code, country_code]
                  properties:
                    line1: {type: string, description: Street and number.}
                    line2: {type: string, description: 'Apartment, suite or similar.'}
                    city: {type: string, description: City.}
                    region: {type: string, description: State or province.}
                    postal_code: {type: string, description: Postal code.}
                    country_code: {type: string, description: Two-letter ISO 3166 code.}
      responses:
        '200': {$ref: '#/components/responses/Card'}
        default: {$ref: '#/components/responses/Error'}

  /fee_markups:
    get:
      operationId: listFeeMarkup
      tags: [Fee markups]
      summary: List fee markups
      description: Pages through the extra fees set for a company. For a platform, these are its defaults.
      security: [{bearerAuth: ['company:update_child_fees']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/CompanyId'
      responses:
        '200': {$ref: '#/components/responses/FeeMarkupPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createFeeMarkup
      tags: [Fee markups]
      summary: Set a fee markup
      description: Sets the extra fee of one type for a company, overwriting any that it has of that type.
      security: [{bearerAuth: ['company:update_child_fees']}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [company_id, fee_type]
              properties:
                company_id: {type: string, description: The company (`biz_...`).}
                fee_type: {$ref: '#/components/schemas/FeeMarkupTypes', description: The fee to mark up.}
                fixed_fee_usd: {type: [number, 'null'], description: 'Dollars added to each transaction, 0 to 50.'}
                metadata: {type: [object, 'null'], additionalProperties: true, description: Your own keys and values.}
                notes: {type: [string, 'null'], description: Private remarks.}
                percentage_fee: {type: [number, 'null'], description: 'Percent added to each transaction, 0 to 25.'}
      responses:
        '200': {$ref: '#/components/responses/FeeMarkup'}
        default: {$ref: '#/components/responses/Error'}

  /fee_markups/{id}:
    delete:
      operationId: deleteFeeMarkup
      tags: [Fee markups]
      summary: Delete a fee markup
      description: Puts the company back on its parent's default for this fee.
      security: [{bearerAuth: ['company:update_child_fees']}]
      parameters: [{name: id, in: path, required: true, description: The fee markup's id., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /bounties:
    get:
      operationId: listBounty
      tags: [Bounties]
      summary: List bounties
      description: Pages through the bounties of one experience or, without `experience_id`, those that belong to none.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - {name: experience_id, in: query, description: The experience (`exp_...`)., schema: {type: [string, 'null']}}
        - name: status
          in: query
          description: Keep this status.
          schema: {oneOf: [{$ref: '#/components/schemas/Statuses'}, {type: 'null'}]}
        - $ref: '#/components/parameters/Direction'
      responses:
        '200': {$ref: '#/components/responses/BountyPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createBounty
      tags: [Bounties]
      summary: Create and fund a bounty
      description: Posts a paid task and funds it now, with `base_unit_amount` times `accepted_submissions_limit`.
      security: [{bearerAuth: ['bounty:create']}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [base_unit_amount, currency, description, title]
              properties:
                base_unit_amount: {type: number, description: Reward for one accepted submission.}
                currency: {$ref: '#/components/schemas/Currencies', description: Currency of the amounts.}
                description: {type: string, description: What must be done.}
                title: {type: string, description: Name of the task.}
                accepted_submissions_limit: {type: [integer, 'null'], description: How many submissions can be paid; 1 if left out.}
                allowed_country_codes:
                  type: [array, 'null']
                  items: {type: string}
                  description: Show it only in these countries (ISO 3166); empty for everywhere.
                experience_id: {type: [string, 'null'], description: The experience (`exp_...`) to post it in.}
                origin_account_id:
                  type: [string, 'null']
                  description: Who pays (`user_...` or `biz_...`). If left out, the caller's personal balance does.
                post_markdown_content: {type: [string, 'null'], description: 'Body of the forum post, if not `description`.'}
                post_title: {type: [string, 'null'], description: 'Title of the forum post, if not `title`.'}
      responses:
        '200': {$ref: '#/components/responses/Bounty'}
        default: {$ref: '#/components/responses/Error'}

  /bounties/{id}:
    get:
      operationId: retrieveBounty
      tags: [Bounties]
      summary: Get a bounty
      description: Reads a bounty's status and how much it holds and has paid.
      security: [{bearerAuth: []}]
      parameters: [{name: id, in: path, required: true, description: The bounty's id., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/Bounty'}
        default: {$ref: '#/components/responses/Error'}

  /bounties/{id}/cancel:
    post:
      operationId: cancelBounty
      tags: [Bounties]
      x-source: python-sdk
      summary: Cancel a bounty
      description: Closes a bounty and gives its funder back what is left. Work that is under way is settled first.
      security: [{bearerAuth: []}]
      parameters: [{name: id, in: path, required: true, description: The bounty (`bnty_...`)., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/CanceledBounty'}
        default: {$ref: '#/components/responses/Error'}

  /ad_campaigns:
    get:
      operationId: listAdCampaign
      tags: [Ad campaigns]
      summary: List ad campaigns
      description: Pages through campaigns with their status, budget and spend.
      security: [{bearerAuth: ['ad_campaign:basic:read', 'access_pass:basic:read']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - $ref: '#/components/parameters/CompanyId'
        - name: status
          in: query
          description: Keep this status.
          schema: {oneOf: [{$ref: '#/components/schemas/AdCampaignStatuses'}, {type: 'null'}]}
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
        - {name: query, in: query, description: 'Text to find in the title, in any case.', schema: {type: [string, 'null']}}
      responses:
        '200': {$ref: '#/components/responses/AdCampaignPage'}
        default: {$ref: '#/components/responses/Error'}

  /ad_campaigns/{id}:
    get:
      operationId: retrieveAdCampaign
      tags: [Ad campaigns]
      summary: Get an ad campaign
      description: Reads one campaign's status, budget and spend.
      security: [{bearerAuth: ['ad_campaign:basic:read', 'access_pass:basic:read', 'company:balance:read']}]
      parameters: [{$ref: '#/components/parameters/AdCampaignId'}]
      responses:
        '200': {$ref: '#/components/responses/AdCampaign'}
        default: {$ref: '#/components/responses/Error'}

  /ad_campaigns/{id}/retry_payment:
    post:
      operationId: retryPaymentAdCampaign
      tags: [Ad campaigns]
      x-source: sdk
      summary: Retry an ad campaign's payment
      description: Charges again for a campaign whose billing failed.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/AdCampaignId'}, {$ref: '#/components/parameters/IdempotencyKey'}]
      responses:
        '200':
          description: The campaign.
          content:
            application/json:
              schema:
                type: object
                required: [id, title, status]
                properties:
                  id: {type: string}
                  title: {type: string}
                  status:
                    type: string
                    enum: [active, paused, inactive, stale, pending_refund, payment_failed, draft, in_review, flagged, importing, imported]
        default: {$ref: '#/components/responses/Error'}

  /media/generate:
    post:
      operationId: generateMedia
      tags: [Media]
      x-source: sdk
      summary: Generate an image or video
      description: Makes media from a prompt and bills the account's balance. Get the asset until its status is `ready` or `failed`.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [prompt, type]
              properties:
                prompt: {type: string, description: 'Describes the result, in at most 2000 characters.'}
                type: {type: string, enum: [video, image], description: What to make.}
                account_id: {type: string, description: 'The company that pays (`biz_...`), if not that of the API key.'}
                reference_media:
                  type: array
                  items: {type: string}
                  description: At most four images (`file_...`) to work from. A lone one becomes a video's first frame.
                duration_seconds: {type: integer, enum: [5, 10, 15], description: Length of a video; 5 if left out.}
                resolution:
                  type: string
                  enum: ['480p', '720p', '1080p', '4k']
                  description: Size of a video; `1080p` if left out. Not every model has the larger two.
      responses:
        '200': {$ref: '#/components/responses/MediaAsset'}
        default: {$ref: '#/components/responses/Error'}

  /media/{id}:
    get:
      operationId: retrieveMedia
      tags: [Media]
      x-source: sdk
      summary: Get a media asset
      description: Reads the progress of a generation and, once it is ready, its file.
      security: [{bearerAuth: []}]
      parameters: [{name: id, in: path, required: true, description: The asset (`media_...`)., schema: {type: string}}]
      responses:
        '200': {$ref: '#/components/responses/MediaAsset'}
        default: {$ref: '#/components/responses/Error'}

  /access_tokens:
    post:
      operationId: createAccessToken
      tags: [Access tokens]
      summary: Create an access token
      description: Issues a token that lasts up to three hours. With an API key, give `company_id` or `user_id`.
      security: [{bearerAuth: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                company_id: {type: [string, 'null'], description: The company (`biz_...`).}
                expires_at: {type: [string, 'null'], format: date-time, description: At most three hours ahead; one hour if left out.}
                scoped_actions:
                  type: [array, 'null']
                  items: {type: string}
                  description: Scopes for the token. If empty or left out, it gets all of the caller's.
                user_id: {type: [string, 'null'], description: The user (`user_...`) that the token acts as.}
      responses:
        '200': {$ref: '#/components/responses/AccessToken'}
        default: {$ref: '#/components/responses/Error'}

  /api_keys:
    get:
      operationId: listApiKey
      tags: [API Keys]
      x-source: python-sdk
      summary: List API keys
      description: Pages through the keys of a company or app, without their secrets.
      security: [{bearerAuth: []}]
      parameters:
        - $ref: '#/components/parameters/NonNullAfter'
        - $ref: '#/components/parameters/NonNullBefore'
        - $ref: '#/components/parameters/NonNullFirst'
        - $ref: '#/components/parameters/NonNullLast'
        - {name: resource_id, in: query, required: true, description: The company (`biz_...`) or app (`app_...`)., schema: {type: string}}
        - {name: resource_type, in: query, required: true, description: Which it is., schema: {type: string, enum: [account, app]}}
        - {name: created_before, in: query, description: Keep what is older than this time., schema: {type: [integer, string]}}
        - {name: created_after, in: query, description: Keep what is newer than this time., schema: {type: [integer, string]}}
        - {name: order, in: query, description: What to sort by., schema: {type: string, enum: [created_at]}}
        - {name: direction, in: query, description: Sort direction., schema: {type: string, enum: [asc, desc]}}
      responses:
        '200': {$ref: '#/components/responses/ManagedApiKeyPage'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createApiKey
      tags: [API Keys]
      x-source: python-sdk
      summary: Create an API key
      description: Issues a key, whose secret is shown this once. Only a signed-in user may do it, not another key.
      security: [{bearerAuth: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, permissions, resource_id, resource_type]
              properties:
                name: {type: string, description: What to call the key.}
                resource_id: {type: string, description: The company (`biz_...`) or app (`app_...`).}
                resource_type: {type: string, enum: [account, app], description: Which it is.}
                permissions:
                  type: object
                  description: What the key may do. Give statements or a role.
                  properties:
                    system_role:
                      type: string
                      enum: [owner, admin, moderator, sales_manager, advertiser]
                      description: A role to copy. Not for an app's key.
                    statements:
                      type: array
                      items:
                        type: object
                        required: [actions, grant]
                        properties:
                          actions: {type: array, items: {type: string}, description: Scopes such as `payment:basic:read`.}
                          grant: {type: boolean, description: False denies them.}
                          resources: {type: array, items: {type: string}, description: Where they hold; the key's owner if left out.}
                api_version_date: {type: string, description: The API version of requests that name none.}
                expires_at: {type: string, description: An ISO 8601 time. Without it the key lasts until it is deleted.}
                ip_allowlist: {type: array, items: {type: string}, description: The only CIDR ranges from which it works.}
      responses:
        '200': {$ref: '#/components/responses/ManagedApiKey'}
        default: {$ref: '#/components/responses/Error'}

  /api_keys/{id}:
    get:
      operationId: retrieveApiKey
      tags: [API Keys]
      x-source: python-sdk
      summary: Get an API key
      description: Shows one key, without its secret.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/ApiKeyId'}]
      responses:
        '200': {$ref: '#/components/responses/ManagedApiKey'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteApiKey
      tags: [API Keys]
      x-source: python-sdk
      summary: Delete an API key
      description: Whatever uses the key stops working at once.
      security: [{bearerAuth: []}]
      parameters: [{$ref: '#/components/parameters/ApiKeyId'}]
      responses:
        '200': {$ref: '#/components/responses/Deleted'}
        default: {$ref: '#/components/responses/Error'}

  /companies/{parent_company_id}/api_keys:
    post:
      operationId: createApiKeyCompany
      tags: [Companies]
      summary: Create an API key
      description: Issues a key for a company that is connected to a platform. Give `role` or `permissions`.
      security: [{bearerAuth: []}]
      parameters:
        - {name: parent_company_id, in: path, required: true, description: The platform company (`biz_...`)., schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [child_company_id]
              properties:
                child_company_id: {type: string, description: The connected company (`biz_...`) that the key acts for.}
                name: {type: [string, 'null'], description: A label for the key.}
                permissions:
                  description: What the key may and may not do.
                  type: [array, 'null']
                  items:
                    type: object
                    required: [actions, grant, resources]
                    properties:
                      actions: {type: array, items: {type: string}, description: Permission names.}
                      grant: {type: boolean, description: True allows; false forbids.}
                      resources:
                        type: array
                        items: {type: string}
                        description: >-
                          Where it applies: a company id, optionally narrowed with `|` and a product, experience or app
                          id. `pass_*` is every product.
                role:
                  oneOf: [{$ref: '#/components/schemas/PermissionSystemRoles'}, {type: 'null'}]
                  description: A built-in role whose permissions the key gets.
      responses:
        '200': {$ref: '#/components/responses/ApiKey'}
        default: {$ref: '#/components/responses/Error'}

  /apps/{id}/deploy:
    post:
      operationId: deployApp
      tags: [Apps]
      x-source: python-sdk
      summary: Deploy an app
      description: >-
        Makes a build from the app's source and, unless `draft` is true, puts it in front of real users. Follow it in
        the list of app builds.
      security: [{bearerAuth: []}]
      parameters: [{name: id, in: path, required: true, description: The app (`app_...`)., schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                draft: {type: boolean, description: 'Only build; leave production as it is.'}
      responses:
        '200': {$ref: '#/components/responses/Deployment'}
        default: {$ref: '#/components/responses/Error'}

  /app_builds:
    get:
      operationId: listAppBuild
      tags: [App builds]
      summary: List app builds
      description: Pages through an app's builds. `is_production` marks what users are running.
      security: [{bearerAuth: ['developer:manage_builds']}]
      parameters:
        - $ref: '#/components/parameters/After'
        - $ref: '#/components/parameters/Before'
        - $ref: '#/components/parameters/First'
        - $ref: '#/components/parameters/Last'
        - {name: app_id, in: query, required: true, description: The app (`app_...`)., schema: {type: string}}
        - name: platform
          in: query
          description: Keep builds for this platform.
          schema: {oneOf: [{$ref: '#/components/schemas/AppBuildPlatforms'}, {type: 'null'}]}
        - name: status
          in: query
          description: Keep this status.
          schema: {oneOf: [{$ref: '#/components/schemas/AppBuildStatuses'}, {type: 'null'}]}
        - $ref: '#/components/parameters/CreatedBefore'
        - $ref: '#/components/parameters/CreatedAfter'
      responses:
        '200': {$ref: '#/components/responses/AppBuildPage'}
        default: {$ref: '#/components/responses/Error'}

  /app_builds/{id}:
    get:
      operationId: retrieveAppBuild
      tags: [App builds]
      summary: Get an app build
      description: Reads one build's review status and whether it is live.
      security: [{bearerAuth: ['developer:manage_builds']}]
      parameters: [{$ref: '#/components/parameters/AppBuildId'}]
      responses:
        '200': {$ref: '#/components/responses/AppBuild'}
        default: {$ref: '#/components/responses/Error'}

  /app_builds/{id}/promote:
    post:
      operationId: promoteAppBuild
      tags: [App builds]
      summary: Promote an app build
      description: Makes a draft or approved build the one that real users get.
      security: [{bearerAuth: ['developer:manage_builds']}]
      parameters: [{$ref: '#/components/parameters/AppBuildId'}]
      responses:
        '200': {$ref: '#/components/responses/AppBuild'}
        default: {$ref: '#/components/responses/Error'}

components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer, description: 'An API key of a company or app, or a token.'}

  parameters:
    AccountId: {name: id, in: path, required: true, description: The business (`biz_...`)., schema: {type: string}}
    AdCampaignId: {name: id, in: path, required: true, description: The campaign's id., schema: {type: string}}
    After: {name: after, in: query, description: "A page's `end_cursor`, to get the next page.", schema: {type: [string, 'null']}}
    ApiKeyId: {name: id, in: path, required: true, description: The key (`apik_...`)., schema: {type: string}}
    AppBuildId: {name: id, in: path, required: true, description: The build's id., schema: {type: string}}
    Before: {name: before, in: query, description: "A page's `start_cursor`, to get the previous page.", schema: {type: [string, 'null']}}
    CardId: {name: card_id, in: path, required: true, description: The card (`icrd_...`)., schema: {type: string}}
    CompanyId: {name: company_id, in: query, required: true, description: The company (`biz_...`)., schema: {type: string}}
    CreatedAfter:
      name: created_after
      in: query
      description: Keep what was created later than this.
      schema: {type: [string, 'null'], format: date-time}
    CreatedBefore:
      name: created_before
      in: query
      description: Keep what was created earlier than this.
      schema: {type: [string, 'null'], format: date-time}
    Direction:
      name: direction
      in: query
      description: Sort direction.
      schema: {oneOf: [{$ref: '#/components/schemas/Direction'}, {type: 'null'}]}
    First: {name: first, in: query, description: Page size when paging forward., schema: {type: [integer, 'null']}}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: Repeat the same value on a retry, so that the work is done once.
      schema: {type: string}
    IncludeTrading: {name: include_trading, in: query, description: Add the trading wallet., schema: {type: boolean}}
    InvoiceId: {name: id, in: path, required: true, description: The invoice's id., schema: {type: string}}
    Last: {name: last, in: query, description: Page size when paging backward., schema: {type: [integer, 'null']}}
    MemberId: {name: member_id, in: query, description: The member (`mber_...`)., schema: {type: [string, 'null']}}
    MembershipId: {name: id, in: path, required: true, description: The membership (`mem_...`)., schema: {type: string}}
    NonNullAfter: {name: after, in: query, description: "A page's `end_cursor`, to get the next page.", schema: {type: string}}
    NonNullBefore: {name: before, in: query, description: "A page's `start_cursor`, to get the previous page.", schema: {type: string}}
    NonNullFirst: {name: first, in: query, description: Page size when paging forward., schema: {type: integer}}
    NonNullLast: {name: last, in: query, description: Page size when paging backward., schema: {type: integer}}
    OptionalCompanyId: {name: company_id, in: query, description: The company (`biz_...`)., schema: {type: [string, 'null']}}
    OwnerAccountId: {name: account_id, in: query, description: The owning company (`biz_...`)., schema: {type: string}}
    OwnerUserId: {name: user_id, in: query, description: The owning user (`user_...`)., schema: {type: string}}
    PaymentId: {name: id, in: path, required: true, description: The payment (`pay_...`)., schema: {type: string}}
    PaymentMethodDomainId: {name: id, in: path, required: true, description: The domain (`pmd_...`)., schema: {type: string}}
    PayoutId: {name: id, in: path, required: true, description: The payout (`wdrl_...` or `cofr_...`)., schema: {type: string}}
    PayoutMethodId: {name: id, in: path, required: true, description: The payout method (`potk_...`)., schema: {type: string}}
    PlanId: {name: id, in: path, required: true, description: The plan (`plan_...`)., schema: {type: string}}
    PlanIds:
      name: plan_ids
      in: query
      description: Keep what belongs to these plans (`plan_...`).
      schema: {type: [array, 'null'], items: {type: string}}
    ProductId: {name: id, in: path, required: true, description: The product (`prod_...`)., schema: {type: string}}
    ProductIds:
      name: product_ids
      in: query
      description: Keep what belongs to these products (`prod_...`).
      schema: {type: [array, 'null'], items: {type: string}}
    PromoCodeIds:
      name: promo_code_ids
      in: query
      description: Keep what was bought with these promo codes, by id.
      schema: {type: [array, 'null'], items: {type: string}}
    UserIds:
      name: user_ids
      in: query
      description: Keep what belongs to these users (`user_...`).
      schema: {type: [array, 'null'], items: {type: string}}
    Visibilities:
      name: visibilities
      in: query
      description: Keep these visibilities.
      schema: {type: [array, 'null'], items: {$ref: '#/components/schemas/VisibilityFilter'}}

  responses:
    AccessToken: {description: The access token., content: {application/json: {schema: {$ref: '#/components/schemas/AccessToken'}}}}
    Account: {description: The account., content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
    AccountPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Account'}}
              page_info: {type: object, description: Holds the cursors of this page.}
    AdCampaign: {description: The ad campaign., content: {application/json: {schema: {$ref: '#/components/schemas/AdCampaign'}}}}
    AdCampaignPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/AdCampaign'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    ApiKey:
      description: The key, with its secret.
      content:
        application/json:
          schema:
            type: object
            required: [id, name, secret_key]
            properties:
              id: {type: string}
              name: {type: [string, 'null']}
              secret_key: {type: string}
    AppBuild: {description: The app build., content: {application/json: {schema: {$ref: '#/components/schemas/AppBuild'}}}}
    AppBuildPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/AppBuild'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    Bounty: {description: The bounty., content: {application/json: {schema: {$ref: '#/components/schemas/Bounty'}}}}
    BountyPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Bounty'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    CanceledBounty:
      description: The bounty.
      content:
        application/json:
          schema:
            type: object
            required: [id, status]
            properties:
              id: {type: string}
              cancel_requested_at: {type: string}
              status: {type: string, enum: [scheduled, open, closed, completed, canceled]}
    Card: {description: The card., content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
    Company: {description: The company., content: {application/json: {schema: {$ref: '#/components/schemas/Company'}}}}
    CompanyPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Company'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    Deleted:
      description: What was deleted.
      content:
        application/json:
          schema:
            type: object
            required: [id, deleted]
            properties:
              id: {type: string}
              deleted: {type: boolean}
    Deployment:
      description: The deployment that is running.
      content:
        application/json:
          schema:
            type: object
            required: [app_id, draft, status]
            properties:
              app_id: {type: string}
              build_id: {type: string}
              error: {type: string}
              draft: {type: boolean}
              status: {type: string, enum: [published, unpublished, publishing, failed, no_source]}
    Done: {description: True if it was done., content: {application/json: {schema: {type: boolean}}}}
    Error:
      description: Why the request failed.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [type, message]
                properties:
                  type: {type: string}
                  message: {type: string}
                  code: {type: [string, 'null']}
                  param: {type: [string, 'null']}
    ExtendedMembership:
      description: The membership, with its new dates.
      content:
        application/json:
          schema:
            type: object
            required: [id]
            properties:
              id: {type: string}
              current_period_end: {type: string}
              expires_at: {type: string}
    FeeMarkup: {description: The fee markup., content: {application/json: {schema: {$ref: '#/components/schemas/FeeMarkup'}}}}
    FeeMarkupPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/FeeMarkup'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    Invoice: {description: The invoice., content: {application/json: {schema: {$ref: '#/components/schemas/Invoice'}}}}
    InvoicePage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Invoice'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    LedgerAccount: {description: The balances., content: {application/json: {schema: {$ref: '#/components/schemas/LedgerAccount'}}}}
    ManagedApiKey: {description: The key., content: {application/json: {schema: {$ref: '#/components/schemas/ManagedApiKey'}}}}
    ManagedApiKeyPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/ManagedApiKey'}}
              page_info: {type: object, description: Holds the cursors of this page.}
    MediaAsset: {description: The media asset., content: {application/json: {schema: {$ref: '#/components/schemas/MediaAsset'}}}}
    Member: {description: The member., content: {application/json: {schema: {$ref: '#/components/schemas/Member'}}}}
    MemberPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/MemberListItem'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    Membership: {description: The membership., content: {application/json: {schema: {$ref: '#/components/schemas/Membership'}}}}
    MembershipPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Membership'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    Payment: {description: The payment., content: {application/json: {schema: {$ref: '#/components/schemas/Payment'}}}}
    PaymentMethod: {description: The payment method., content: {application/json: {schema: {$ref: '#/components/schemas/PaymentMethod'}}}}
    PaymentMethodDomain: {description: The domain., content: {application/json: {schema: {$ref: '#/components/schemas/PaymentMethodDomain'}}}}
    PaymentMethodDomainPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/PaymentMethodDomain'}}
              page_info: {type: object, description: Holds the cursors of this page.}
    PaymentMethodPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/PaymentMethod'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    PaymentPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Payment'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    PayoutMethod: {description: The payout method., content: {application/json: {schema: {$ref: '#/components/schemas/PayoutMethod'}}}}
    PayoutMethodPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/PayoutMethod'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    PayoutState:
      description: The payout.
      content:
        application/json:
          schema:
            type: object
            required: [id, status, currency, net_amount]
            properties:
              id: {type: string}
              currency: {type: string}
              net_amount: {type: string}
              payout_request_id: {type: string}
              status: {type: string, enum: [requested, in_review, processing, completed, reversed, canceled, failed, denied]}
    Plan: {description: The plan., content: {application/json: {schema: {$ref: '#/components/schemas/Plan'}}}}
    PlanPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Plan'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    Product: {description: The product., content: {application/json: {schema: {$ref: '#/components/schemas/Product'}}}}
    ProductPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/ProductListItem'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    Refund: {description: The refund., content: {application/json: {schema: {$ref: '#/components/schemas/Refund'}}}}
    RefundPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Refund'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    ReturnUrl:
      description: The new URL.
      content:
        application/json:
          schema:
            type: object
            required: [id]
            properties:
              id: {type: string}
              return_url: {type: string}
    SetupIntent: {description: The setup intent., content: {application/json: {schema: {$ref: '#/components/schemas/SetupIntent'}}}}
    SetupIntentPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/SetupIntent'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    StartedSetupIntent:
      description: The setup intent, not yet finished.
      content:
        application/json:
          schema:
            type: object
            required: [id, status]
            properties:
              id: {type: string}
              payment_method_id: {type: string}
              status: {type: string, enum: [processing, succeeded, canceled, requires_action]}
    Swap: {description: The swap., content: {application/json: {schema: {$ref: '#/components/schemas/Swap'}}}}
    Topup: {description: The topup., content: {application/json: {schema: {$ref: '#/components/schemas/Topup'}}}}
    Transfer: {description: The transfer., content: {application/json: {schema: {$ref: '#/components/schemas/Transfer'}}}}
    TransferPage:
      description: One page of results.
      content:
        application/json:
          schema:
            type: object
            required: [data, page_info]
            properties:
              data: {type: array, items: {$ref: '#/components/schemas/Transfer'}}
              page_info: {$ref: '#/components/schemas/PageInfo'}
    UpdatedPayoutMethod:
      description: The payout method.
      content:
        application/json:
          schema:
            type: object
            required: [id, is_default]
            properties:
              id: {type: string}
              nickname: {type: string}
              is_default: {type: boolean}
    User: {description: The user., content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}}

  schemas:
    AccessLevel: {type: string, enum: [no_access, admin, customer]}
    AccessPassOrder: {type: string, enum: [active_memberships_count, created_at, usd_gmv, usd_gmv_30_days]}
    AccessPassTypes: {type: string, enum: [regular, app, experience_upsell, api_only]}
    AccessToken:
      type: object
      required: [token, expires_at]
      properties:
        token: {type: string}
        expires_at: {type: string, format: date-time}
    Account:
      type: object
      required: [id, title, route, company_formation]
      properties:
        id: {type: string}
        title: {type: string}
        route: {type: string}
        status: {type: string}
        company_formation:
          type: object
          properties:
            status: {type: string, enum: [draft, processing, filed, rejected, completed]}
            legal_name: {type: string}
            state_registered: {type: boolean}
            ein_registered: {type: boolean}
    AdCampaign:
      type: object
      required: [id, title, status, daily_budget, remaining_balance, total_spend, created_at]
      properties:
        id: {type: string}
        title: {type: string}
        status: {$ref: '#/components/schemas/AdCampaignStatuses'}
        daily_budget: {type: [number, 'null']}
        remaining_balance: {type: number}
        total_spend: {type: number}
        created_at: {type: string, format: date-time}
    AdCampaignStatuses:
      type: string
      enum: [active, paused, inactive, stale, pending_refund, payment_failed, draft, in_review, flagged, importing, imported]
    AppBuild:
      type: object
      required: [id, platform, status, is_production, review_message, checksum, created_at]
      properties:
        id: {type: string}
        platform: {$ref: '#/components/schemas/AppBuildPlatforms'}
        status: {$ref: '#/components/schemas/AppBuildStatuses'}
        is_production: {type: boolean}
        review_message: {type: [string, 'null']}
        checksum: {type: string}
        created_at: {type: string, format: date-time}
    AppBuildPlatforms: {type: string, enum: [ios, android, web]}
    AppBuildStatuses: {type: string, enum: [draft, pending, approved, rejected]}
    BillingAddress:
      type: [object, 'null']
      properties:
        city: {type: [string, 'null'], description: City.}
        country: {type: [string, 'null'], description: Country.}
        line1: {type: [string, 'null'], description: Street and number.}
        line2: {type: [string, 'null'], description: 'Apartment, suite or similar.'}
        name: {type: [string, 'null'], description: Addressee.}
        phone: {type: [string, 'null'], description: Phone number.}
        postal_code: {type: [string, 'null'], description: Postal code.}
        state: {type: [string, 'null'], description: State or province.}
        tax_id_type: {oneOf: [{$ref: '#/components/schemas/TaxIdentifierTypes'}, {type: 'null'}], description: Kind of tax number.}
        tax_id_value: {type: [string, 'null'], description: Tax number.}
    BillingReasons: {type: string, enum: [subscription_create, subscription_cycle, subscription_update, one_time, manual, subscription]}
    Bounty:
      type: object
      required: [id, title, description, status, currency, total_available, total_paid, created_at]
      properties:
        id: {type: string}
        title: {type: string}
        description: {type: string}
        status: {$ref: '#/components/schemas/Statuses'}
        currency: {$ref: '#/components/schemas/Currencies'}
        total_available: {type: number}
        total_paid: {type: number}
        created_at: {type: string, format: date-time}
    BuyerTaxIdTypes:
      type: string
      enum: [ad_nrt, ao_tin, ar_cuit, al_tin, am_tin, aw_tin, au_abn, au_arn, eu_vat, az_tin, bs_tin, bh_vat, bd_bin, bb_tin, by_tin,
        bj_ifu, bo_tin, ba_tin, br_cnpj, br_cpf, bg_uic, bf_ifu, kh_tin, cm_niu, ca_bn, ca_gst_hst, ca_pst_bc, ca_pst_mb, ca_pst_sk, ca_qst,
        cv_nif, cl_tin, cn_tin, co_nit, cd_nif, cr_tin, hr_oib, do_rcn, ec_ruc, eg_tin, sv_nit, et_tin, eu_oss_vat, ge_vat, gh_tin, de_stn,
        gb_vat, gn_nif, hk_br, hu_tin, is_vat, in_gst, id_npwp, il_vat, jp_cn, jp_rn, jp_trn, kz_bin, ke_pin, kg_tin, la_tin, li_uid,
        li_vat, my_frp, my_itn, my_sst, mr_nif, mx_rfc, md_vat, me_pib, ma_vat, np_pan, nz_gst, ng_tin, mk_vat, no_vat, no_voec, om_vat,
        pe_ruc, ph_tin, ro_tin, ru_inn, ru_kpp, sa_vat, sn_ninea, rs_pib, sg_gst, sg_uen, si_tin, za_vat, kr_brn, es_cif, ch_uid, ch_vat,
        tw_vat, tj_tin, tz_vat, th_vat, tr_tin, ug_tin, ua_vat, ae_trn, us_ein, uy_ruc, uz_tin, uz_vat, ve_rif, vn_tin, zm_tin, zw_tin,
        sr_fin]
    CancelOptions: {type: string, enum: [too_expensive, switching, missing_features, technical_issues, bad_experience, other, testing]}
    Card:
      type: object
      required: [id, name, status, last4, limit, user_id, created_at]
      properties:
        id: {type: string}
        name: {type: [string, 'null']}
        status: {oneOf: [{type: string, enum: [active, frozen, canceled, invited]}, {type: 'null'}]}
        last4: {type: [string, 'null']}
        limit:
          type: [object, 'null']
          required: [amount, frequency]
          properties:
            amount: {type: number}
            frequency: {type: string}
        user_id: {type: [string, 'null']}
        created_at: {type: [string, 'null']}
    CheckoutFonts: {type: string, enum: [system, roboto, open_sans]}
    CheckoutShapes: {type: string, enum: [rounded, pill, rectangular]}
    CheckoutStyling:
      type: [object, 'null']
      properties:
        background_color: {type: [string, 'null'], description: Hex color behind the order summary.}
        border_style: {oneOf: [{$ref: '#/components/schemas/CheckoutShapes'}, {type: 'null'}], description: Shape of buttons and boxes.}
        button_color: {type: [string, 'null'], description: Hex color of the button.}
        font_family: {oneOf: [{$ref: '#/components/schemas/CheckoutFonts'}, {type: 'null'}], description: Typeface.}
    Company:
      type: object
      required: [id, title, route, verified, created_at]
      properties:
        id: {type: string}
        title: {type: string}
        route: {type: string}
        verified: {type: boolean}
        created_at: {type: string, format: date-time}
    CreditTransactionTransfersSortableColumns: {type: string, enum: [amount, created_at]}
    Currencies:
      type: string
      enum: [usd, sgd, inr, aud, brl, cad, dkk, eur, nok, gbp, sek, chf, hkd, huf, jpy, mxn, myr, pln, czk, nzd, aed, eth, ape, cop, ron,
        thb, bgn, idr, dop, php, try, krw, twd, vnd, pkr, clp, uyu, ars, zar, dzd, tnd, mad, kes, kwd, jod, all, xcd, amd, bsd, bhd, bob,
        bam, khr, crc, xof, egp, etb, gmd, ghs, gtq, gyd, ils, jmd, mop, mga, mur, mdl, mnt, nad, ngn, mkd, omr, pyg, pen, qar, rwf, sar,
        rsd, lkr, tzs, ttd, uzs, rub, btc, cny, usdt, kzt]
    CustomCtas:
      type: string
      enum: [get_access, join, order_now, shop_now, call_now, donate_now, contact_us, sign_up, subscribe, purchase, get_offer, apply_now,
        complete_order]
    CustomField:
      type: object
      required: [field_type, name]
      properties:
        field_type: {$ref: '#/components/schemas/CustomFieldTypes', description: Kind of answer.}
        name: {type: string, description: The question's label.}
        id: {type: [string, 'null'], description: An existing question to change.}
        order: {type: [integer, 'null'], description: Position in the form.}
        placeholder: {type: [string, 'null'], description: Hint in the empty box.}
        required: {type: [boolean, 'null'], description: Buyers must answer.}
    CustomFieldTypes: {type: string, const: text}
    Direction: {type: string, enum: [asc, desc]}
    FeeMarkup:
      type: object
      required: [id, fee_type, percentage_fee, fixed_fee_usd, notes, updated_at]
      properties:
        id: {type: string}
        fee_type: {$ref: '#/components/schemas/FeeMarkupTypes'}
        percentage_fee: {type: [number, 'null']}
        fixed_fee_usd: {type: [number, 'null']}
        notes: {type: [string, 'null']}
        updated_at: {type: string, format: date-time}
    FeeMarkupTypes:
      type: string
      enum: [crypto_withdrawal_markup, rtp_withdrawal_markup, next_day_bank_withdrawal_markup, bank_wire_withdrawal_markup,
        digital_wallet_withdrawal_markup]
    FormationAddress:
      type: object
      required: [line1, city, state, postal_code, country]
      properties:
        line1: {type: string}
        line2: {type: string}
        city: {type: string}
        state: {type: string, description: As a code.}
        postal_code: {type: string}
        country: {type: string, description: As two letters.}
    FriendlyReceiptStatus:
      type: string
      enum: [succeeded, pending, failed, past_due, canceled, price_too_low, uncollectible, refunded, auto_refunded, partially_refunded,
        dispute_warning, dispute_needs_response, dispute_warning_needs_response, resolution_needs_response, dispute_under_review,
        dispute_warning_under_review, resolution_under_review, dispute_won, dispute_warning_closed, resolution_won, dispute_lost,
        dispute_closed, resolution_lost, drafted, incomplete, unresolved, open_dispute, open_resolution]
    GlobalAffiliateStatuses: {type: string, enum: [enabled, disabled]}
    Invoice:
      type: object
      required: [id, number, status, due_date, email_address, fetch_invoice_token, current_plan, created_at]
      properties:
        id: {type: string}
        number: {type: string}
        status: {$ref: '#/components/schemas/InvoiceStatuses'}
        due_date: {type: [string, 'null'], format: date-time}
        email_address: {type: [string, 'null']}
        fetch_invoice_token: {type: string}
        current_plan:
          type: object
          required: [id, formatted_price]
          properties:
            id: {type: string}
            formatted_price: {type: string}
        created_at: {type: string, format: date-time}
    InvoiceCollectionMethods: {type: string, enum: [send_invoice, charge_automatically]}
    InvoicePlan:
      type: object
      properties:
        billing_period: {type: [integer, 'null'], description: Days from one renewal to the next.}
        custom_fields:
          type: [array, 'null']
          items: {$ref: '#/components/schemas/CustomField'}
          description: Questions to ask at checkout.
        description: {type: [string, 'null'], description: Longer text that buyers see.}
        expiration_days: {type: [integer, 'null'], description: 'Days of access, for a plan that expires.'}
        initial_price:
          type: [number, 'null']
          description: Charged once, on top of any renewal price. In whole currency units, not cents.
        internal_notes: {type: [string, 'null'], description: Notes that buyers never see.}
        legacy_payment_method_controls: {type: [boolean, 'null'], description: Use the older payment method settings.}
        payment_method_configuration:
          $ref: '#/components/schemas/PaymentMethodConfiguration'
          description: Ways to pay. Without this, the company's settings apply.
        plan_type: {oneOf: [{$ref: '#/components/schemas/PlanTypes'}, {type: 'null'}], description: 'Paid once, or recurring.'}
        release_method:
          oneOf: [{$ref: '#/components/schemas/ReleaseMethod'}, {type: 'null'}]
          description: Sold at once, or through a waitlist.
        renewal_price: {type: [number, 'null'], description: 'Charged each period. In whole currency units, not cents.'}
        stock: {type: [integer, 'null'], description: Units for sale; counts only if `unlimited_stock` is false.}
        trial_period_days: {type: [integer, 'null'], description: Free days before billing starts.}
        unlimited_stock: {type: [boolean, 'null'], description: Never sell out.}
        visibility: {oneOf: [{$ref: '#/components/schemas/Visibility'}, {type: 'null'}], description: Who can find it.}
    InvoiceStatuses: {type: string, enum: [draft, open, paid, past_due, uncollectible, void]}
    InvoicesSortableColumns: {type: string, enum: [id, created_at, due_date]}
    LedgerAccount:
      type: object
      required: [id, balances]
      properties:
        id: {type: string}
        balances:
          type: array
          items:
            type: object
            required: [currency, balance, pending_balance, reserve_balance]
            properties:
              currency: {$ref: '#/components/schemas/Currencies'}
              balance: {type: number}
              pending_balance: {type: number}
              reserve_balance: {type: number}
    LineItem:
      type: object
      required: [label, unit_price]
      properties:
        label: {type: string, description: What is billed.}
        unit_price: {type: number, description: 'Price of one, in whole currency units.'}
        quantity: {type: [number, 'null'], description: How many; 1 if left out.}
    ManagedApiKey:
      type: object
      required: [id, created_at]
      properties:
        id: {type: string}
        name: {type: string}
        secret_key: {type: string}
        expires_at: {type: string}
        created_at: {type: string}
    MediaAsset:
      type: object
      required: [id, status, media_type, file, amount_charged, error_message]
      properties:
        id: {type: string}
        status: {type: string, enum: [processing, ready, failed]}
        media_type: {type: string, enum: [video, image]}
        file:
          type: [object, 'null']
          required: [id, url]
          properties:
            id: {type: string}
            url: {type: string}
        amount_charged: {type: [number, 'null']}
        error_message: {type: [string, 'null']}
    MemberListItem:
      type: object
      required: [id, status, access_level, usd_total_spent, company_token_balance, user, joined_at]
      properties: &memberFields
        id: {type: string}
        status: {$ref: '#/components/schemas/MemberStatuses'}
        access_level: {$ref: '#/components/schemas/AccessLevel'}
        usd_total_spent: {type: number}
        company_token_balance: {type: number}
        user:
          type: [object, 'null']
          required: [id, name, username, email]
          properties:
            id: {type: string}
            name: {type: [string, 'null']}
            username: {type: string}
            email: {type: [string, 'null']}
        joined_at: {type: string, format: date-time}
    Member:
      type: object
      required: [id, company, status, access_level, usd_total_spent, company_token_balance, user, joined_at]
      properties:
        <<: *memberFields
        company:
          type: object
          description: The company that owns it.
          required: [id]
          properties:
            id: {type: string}
    MemberMostRecentActions:
      type: string
      enum: [canceling, churned, finished_split_pay, paused, paid_subscriber, paid_once, expiring, joined, drafted, left, trialing,
        pending_entry, renewing, past_due]
    MemberStatuses: {type: string, enum: [drafted, joined, left]}
    MembersSortableColumns: {type: string, enum: [id, usd_total_spent, created_at, joined_at, most_recent_action]}
    Membership:
      type: object
      required: [id, company, status, cancel_at_period_end, payment_collection_paused, renewal_period_start, renewal_period_end, canceled_at,
        license_key, metadata, user, product, plan, created_at]
      properties:
        id: {type: string}
        status: {$ref: '#/components/schemas/MembershipStatus'}
        cancel_at_period_end: {type: boolean}
        payment_collection_paused: {type: boolean}
        renewal_period_start: {type: [string, 'null'], format: date-time}
        renewal_period_end: {type: [string, 'null'], format: date-time}
        canceled_at: {type: [string, 'null'], format: date-time}
        license_key: {type: [string, 'null']}
        metadata: {type: [object, 'null'], additionalProperties: true}
        user:
          type: [object, 'null']
          required: [id, username]
          properties:
            id: {type: string}
            username: {type: string}
        product:
          type: object
          required: [id, title]
          properties:
            id: {type: string}
            title: {type: string}
        plan:
          type: object
          required: [id]
          properties:
            id: {type: string}
        created_at: {type: string, format: date-time}
        company:
          type: object
          description: The company that owns it.
          required: [id]
          properties:
            id: {type: string}
    MembershipCancellationModes: {type: string, enum: [at_period_end, immediate]}
    MembershipStatus: {type: string, enum: [trialing, active, past_due, completed, canceled, expired, unresolved, drafted, canceling]}
    MembershipsSortableColumns: {type: string, enum: [id, created_at, status, canceled_at, date_joined, total_spend]}
    PageInfo:
      type: object
      required: [start_cursor, end_cursor, has_previous_page, has_next_page]
      properties:
        start_cursor: {type: [string, 'null']}
        end_cursor: {type: [string, 'null']}
        has_previous_page: {type: boolean}
        has_next_page: {type: boolean}
    Payment:
      type: object
      required: [id, company, status, substatus, refundable, retryable, voidable, currency, total, refunded_amount, amount_after_fees,
        failure_message, metadata, user, product, plan, membership, created_at, paid_at, refunded_at]
      properties:
        id: {type: string}
        status: {oneOf: [{$ref: '#/components/schemas/ReceiptStatus'}, {type: 'null'}]}
        substatus: {$ref: '#/components/schemas/FriendlyReceiptStatus'}
        refundable: {type: boolean}
        retryable: {type: boolean}
        voidable: {type: boolean}
        currency: {oneOf: [{$ref: '#/components/schemas/Currencies'}, {type: 'null'}]}
        total: {type: [number, 'null']}
        refunded_amount: {type: [number, 'null']}
        amount_after_fees: {type: number}
        failure_message: {type: [string, 'null']}
        metadata: {type: [object, 'null'], additionalProperties: true}
        user:
          type: [object, 'null']
          required: [id, username, name, email]
          properties:
            id: {type: string}
            username: {type: string}
            name: {type: [string, 'null']}
            email: {type: [string, 'null']}
        product:
          type: [object, 'null']
          required: [id, title]
          properties:
            id: {type: string}
            title: {type: string}
        plan:
          type: [object, 'null']
          required: [id]
          properties:
            id: {type: string}
        membership:
          type: [object, 'null']
          required: [id]
          properties:
            id: {type: string}
        created_at: {type: string, format: date-time}
        paid_at: {type: [string, 'null'], format: date-time}
        refunded_at: {type: [string, 'null'], format: date-time}
        company:
          type: [object, 'null']
          description: The company that owns it.
          required: [id]
          properties:
            id: {type: string}
    PaymentMethod: {type: object, description: 'A card, bank account or wallet. Its `typename` says which other fields it has.'}
    PaymentMethodConfiguration:
      type: [object, 'null']
      required: [disabled, enabled]
      properties:
        disabled:
          type: array
          items: {$ref: '#/components/schemas/PaymentMethodTypes'}
          description: Ways to pay to remove from Whop's defaults.
        enabled: {type: array, items: {$ref: '#/components/schemas/PaymentMethodTypes'}, description: Ways to pay to offer.}
        include_platform_defaults: {type: [boolean, 'null'], description: Start from Whop's default ways to pay.}
    PaymentMethodDomain:
      type: object
      required: [id, hostname, status]
      properties:
        id: {type: string}
        account_id: {type: string}
        hostname: {type: string}
        status: {type: string, enum: [pending, verified]}
    PaymentMethodTypes:
      type: string
      enum: [acss_debit, affirm, afterpay_clearpay, alipay, alma, amazon_pay, apple, apple_pay, au_bank_transfer, au_becs_debit, bacs_debit,
        bancolombia, bancontact, billie, bizum, blik, boleto, bre_b, ca_bank_transfer, capchase_pay, card, card_installments_three,
        card_installments_six, card_installments_twelve, cashapp, claritypay, coinbase, crypto, custom, customer_balance, demo_pay, efecty,
        eps, eu_bank_transfer, fpx, gb_bank_transfer, giropay, google_pay, gopay, grabpay, id_bank_transfer, ideal, interac, kakao_pay,
        klarna, klarna_pay_now, konbini, kr_card, kr_market, kriya, kueski, link, mb_way, m_pesa, mercado_pago, mobilepay, mondu,
        multibanco, naver_pay, nequi, netbanking, ng_bank, ng_bank_transfer, ng_card, ng_market, ng_ussd, ng_wallet, nz_bank_account, oxxo,
        p24, pago_efectivo, pse, pay_by_bank, payco, paynow, paypal, paypay, payto, pix, platform_balance, promptpay, qris, rechnung,
        revolut_pay, samsung_pay, satispay, scalapay, sencillito, sepa_debit, sequra, servipag, sezzle, shop_pay, shopeepay, sofort,
        south_korea_market, spei, splitit, sunbit, swish, tamara, twint, upi, us_bank_account, us_bank_transfer, venmo, vipps, webpay,
        wechat_pay, yape, zip, coinflow, unknown]
    Payout:
      type: object
      required: [id, payout_request_id, status, amount, currency, fee_amount, estimated_arrival, created_at]
      properties:
        id: {type: string}
        payout_request_id: {type: [string, 'null']}
        status: {type: string, enum: [requested, awaiting_payment, in_transit, completed, failed, canceled, denied]}
        amount: {type: number}
        currency: {type: string}
        fee_amount: {type: number}
        estimated_arrival: {type: [string, 'null']}
        created_at: {type: string}
    PayoutMethod:
      type: object
      required: [id, company, nickname, currency, is_default, account_reference, institution_name, created_at]
      properties:
        id: {type: string}
        nickname: {type: [string, 'null']}
        currency: {type: string}
        is_default: {type: boolean}
        account_reference: {type: [string, 'null']}
        institution_name: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
        company:
          type: [object, 'null']
          description: The company that owns it.
          required: [id]
          properties:
            id: {type: string}
    PermissionSystemRoles: {type: string, enum: [owner, admin, moderator, sales_manager, advertiser]}
    Plan:
      type: object
      required: [id, company, title, plan_type, release_method, visibility, currency, initial_price, renewal_price, billing_period,
        trial_period_days, expiration_days, stock, unlimited_stock, member_count, internal_notes, purchase_url, product, created_at]
      properties:
        id: {type: string}
        title: {type: [string, 'null']}
        plan_type: {$ref: '#/components/schemas/PlanTypes'}
        release_method: {$ref: '#/components/schemas/ReleaseMethod'}
        visibility: {$ref: '#/components/schemas/Visibility'}
        currency: {$ref: '#/components/schemas/Currencies'}
        initial_price: {type: number}
        renewal_price: {type: number}
        billing_period: {type: [integer, 'null']}
        trial_period_days: {type: [integer, 'null']}
        expiration_days: {type: [integer, 'null']}
        stock: {type: [integer, 'null']}
        unlimited_stock: {type: boolean}
        member_count: {type: [integer, 'null']}
        internal_notes: {type: [string, 'null']}
        purchase_url: {type: string}
        product:
          type: [object, 'null']
          required: [id, title]
          properties:
            id: {type: string}
            title: {type: string}
        created_at: {type: string, format: date-time}
        company:
          type: [object, 'null']
          description: The company that owns it.
          required: [id]
          properties:
            id: {type: string}
    PlanTypes: {type: string, enum: [renewal, one_time]}
    PlansOrder: {type: string, enum: [id, active_members_count, created_at, internal_notes, expires_at]}
    ProductListItem:
      type: object
      required: [id, title, headline, visibility, route, member_count, external_identifier, created_at, updated_at]
      properties: &productFields
        id: {type: string}
        title: {type: string}
        headline: {type: [string, 'null']}
        visibility: {$ref: '#/components/schemas/Visibility'}
        route: {type: string}
        member_count: {type: integer}
        external_identifier: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
    Product:
      type: object
      required: [id, company, title, headline, visibility, route, member_count, external_identifier, created_at, updated_at]
      properties:
        <<: *productFields
        company:
          type: object
          description: The company that owns it.
          required: [id]
          properties:
            id: {type: string}
    ReceiptStatus: {type: string, enum: [draft, open, paid, pending, uncollectible, unresolved, void]}
    ReceiptV2Order: {type: string, enum: [final_amount, created_at, paid_at]}
    Refund:
      type: object
      required: [id, status, amount, currency, payment, created_at]
      properties:
        id: {type: string}
        status: {$ref: '#/components/schemas/RefundStatuses'}
        amount: {type: number}
        currency: {$ref: '#/components/schemas/Currencies'}
        payment:
          type: [object, 'null']
          required: [id]
          properties:
            id: {type: string}
        created_at: {type: string, format: date-time}
    RefundStatuses: {type: string, enum: [pending, requires_action, succeeded, failed, canceled]}
    ReleaseMethod: {type: string, enum: [buy_now, waitlist]}
    SavedPayoutMethod:
      type: object
      required: [id, nickname, status, is_default, destination_currency, account_reference, institution_name]
      properties:
        id: {type: string}
        nickname: {type: [string, 'null']}
        status: {type: string, enum: [created, active, broken]}
        is_default: {type: boolean}
        destination_currency: {type: string}
        account_reference: {type: [string, 'null']}
        institution_name: {type: [string, 'null']}
    SetupIntent:
      type: object
      required: [id, company, status, error_message, payment_method, created_at]
      properties:
        id: {type: string}
        status: {$ref: '#/components/schemas/SetupIntentStatuses'}
        error_message: {type: [string, 'null']}
        payment_method:
          type: [object, 'null']
          required: [id]
          properties:
            id: {type: string}
        created_at: {type: string, format: date-time}
        company:
          type: [object, 'null']
          description: The company that owns it.
          required: [id]
          properties:
            id: {type: string}
    SetupIntentStatuses: {type: string, enum: [processing, succeeded, canceled, requires_action]}
    Statuses: {type: string, enum: [published, archived]}
    Swap:
      type: object
      required: [id, account_id, status, tx_hashes]
      properties:
        id: {type: string}
        account_id: {type: string}
        status: {type: string}
        tx_hashes: {type: array, items: {type: string}}
        error: {type: [string, 'null']}
    TaxIdentifierTypes:
      type: string
      enum: [ad_nrt, ao_tin, ar_cuit, am_tin, aw_tin, au_abn, au_arn, eu_vat, az_tin, bs_tin, bh_vat, bd_bin, bb_tin, by_tin, bj_ifu,
        bo_tin, ba_tin, br_cnpj, br_cpf, bg_uic, bf_ifu, kh_tin, cm_niu, ca_bn, ca_gst_hst, ca_pst_bc, ca_pst_mb, ca_pst_sk, ca_qst, cv_nif,
        cl_tin, cn_tin, co_nit, cd_nif, cr_tin, hr_oib, do_rcn, ec_ruc, eg_tin, sv_nit, et_tin, eu_oss_vat, ge_vat, de_stn, gb_vat, gn_nif,
        hk_br, hu_tin, is_vat, in_gst, id_npwp, il_vat, jp_cn, jp_rn, jp_trn, kz_bin, ke_pin, kg_tin, la_tin, li_uid, li_vat, my_frp,
        my_itn, my_sst, mr_nif, mx_rfc, md_vat, me_pib, ma_vat, np_pan, nz_gst, ng_tin, mk_vat, no_vat, no_voec, om_vat, pe_ruc, ph_tin,
        pl_nip, ro_tin, ru_inn, ru_kpp, sa_vat, sn_ninea, rs_pib, sg_gst, sg_uen, si_tin, za_vat, kr_brn, es_cif, ch_uid, ch_vat, tw_vat,
        tj_tin, tz_vat, th_vat, tr_tin, ug_tin, ua_vat, ae_trn, us_ein, uy_ruc, uz_tin, uz_vat, ve_rif, vn_tin, zm_tin, zw_tin, sr_fin,
        xi_vat]
    TaxTypes: {type: string, enum: [inclusive, exclusive, unspecified]}
    Topup:
      type: object
      required: [id, status, total, currency, failure_message, created_at, paid_at]
      properties:
        id: {type: string}
        status: {oneOf: [{$ref: '#/components/schemas/ReceiptStatus'}, {type: 'null'}]}
        total: {type: [number, 'null']}
        currency: {oneOf: [{$ref: '#/components/schemas/Currencies'}, {type: 'null'}]}
        failure_message: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
        paid_at: {type: [string, 'null'], format: date-time}
    Transfer:
      type: object
      required: [id, amount, currency, fee_amount, notes, metadata, origin_ledger_account_id, destination_ledger_account_id, created_at]
      properties:
        id: {type: string}
        amount: {type: number}
        currency: {$ref: '#/components/schemas/Currencies'}
        fee_amount: {type: [number, 'null']}
        notes: {type: [string, 'null']}
        metadata: {type: [object, 'null'], additionalProperties: true}
        origin_ledger_account_id: {type: string}
        destination_ledger_account_id: {type: string}
        created_at: {type: string, format: date-time}
    User:
      type: object
      required: [id, username, name, bio, created_at]
      properties:
        id: {type: string}
        username: {type: string}
        name: {type: [string, 'null']}
        bio: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
    Visibility: {type: string, enum: [visible, hidden, archived, quick_link]}
    VisibilityFilter: {type: string, enum: [visible, hidden, archived, quick_link, all, not_quick_link, not_archived]}
