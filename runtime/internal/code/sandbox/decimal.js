// Decimal is an exact decimal number: units divided by ten to the power of scale.
(() => {
  const ten = (places) => 10n ** BigInt(places);

  function parse(x) {
    if (x instanceof Exact) return x;
    if (Number.isSafeInteger(x)) return new Exact(BigInt(x), 0);
    const match = /^([+-]?\d+)(?:\.(\d+))?(?:e([+-]?\d{1,3}))?$/i.exec(String(x).trim());
    if (!match) throw new TypeError(`Decimal: ${String(x)} is not a decimal number`);
    const fraction = match[2] ?? "";
    const scale = fraction.length - Number(match[3] ?? 0);
    const units = BigInt(match[1] + fraction);
    return scale < 0 ? new Exact(units * ten(-scale), 0) : new Exact(units, scale);
  }

  // divide rounds half away from zero.
  function divide(a, b) {
    const abs = (n) => (n < 0n ? -n : n);
    const quotient = (2n * abs(a) + abs(b)) / (2n * abs(b));
    return a < 0n === b < 0n ? quotient : -quotient;
  }

  class Exact {
    #units;
    #scale;
    constructor(units, scale) {
      this.#units = units;
      this.#scale = scale;
    }
    #at(scale) {
      return scale === this.#scale ? this.#units : this.#units * ten(scale - this.#scale);
    }
    plus(x) {
      const other = parse(x);
      const scale = Math.max(this.#scale, other.#scale);
      return new Exact(this.#at(scale) + other.#at(scale), scale);
    }
    minus(x) {
      return this.plus(parse(x).times(-1));
    }
    times(x) {
      const other = parse(x);
      return new Exact(this.#units * other.#units, this.#scale + other.#scale);
    }
    div(x, places) {
      if (!Number.isInteger(places) || places < 0) throw new TypeError("Decimal: say how many places to keep, as in div(3, 2)");
      const other = parse(x);
      return new Exact(divide(this.#units * ten(other.#scale + places), other.#units * ten(this.#scale)), places);
    }
    round(places = 0) {
      return this.div(1, places);
    }
    cmp(x) {
      const difference = this.minus(x).#units;
      return difference < 0n ? -1 : difference > 0n ? 1 : 0;
    }
    eq(x) { return this.cmp(x) === 0; }
    lt(x) { return this.cmp(x) < 0; }
    lte(x) { return this.cmp(x) <= 0; }
    gt(x) { return this.cmp(x) > 0; }
    gte(x) { return this.cmp(x) >= 0; }
    toFixed(places) {
      return this.round(places).toString();
    }
    toString() {
      const negative = this.#units < 0n;
      const digits = String(negative ? -this.#units : this.#units).padStart(this.#scale + 1, "0");
      const point = digits.length - this.#scale;
      return (negative ? "-" : "") + digits.slice(0, point) + (this.#scale ? "." + digits.slice(point) : "");
    }
    toJSON() {
      return JSON.rawJSON(this.toString());
    }
    [Symbol.toPrimitive](hint) {
      if (hint === "string") return this.toString();
      throw new TypeError("a Decimal does not work with + - * / < >: use plus, minus, times, div, lt, gt, or `${d}`");
    }
  }

  globalThis.Decimal = function Decimal(x) {
    return parse(x);
  };
  Decimal.prototype = Exact.prototype;
  Decimal.sum = (values) => {
    let total = parse(0);
    for (const x of values) total = total.plus(x);
    return total;
  };
})();
