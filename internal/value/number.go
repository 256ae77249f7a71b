package value

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// maxDigits bounds a number's length and its exponent. It is past the range of
// a float64; exact arithmetic on 1e-9999999 would take minutes.
const maxDigits = 400

// CheckNumber refuses a number too long or too far from 1 to compute with.
func CheckNumber(n json.Number) error {
	if _, exponent := split(n); len(n) > maxDigits || exponent > maxDigits || exponent < -maxDigits {
		return fmt.Errorf("the number %.20s has more than %d digits", n, maxDigits)
	}
	return nil
}

func split(n json.Number) (mantissa string, exponent int) {
	at := strings.IndexAny(string(n), "eE")
	if at < 0 {
		return string(n), 0
	}
	exponent, _ = strconv.Atoi(string(n[at+1:])) // out of range gives the extreme, which CheckNumber refuses
	return string(n[:at]), exponent
}

// Plain spells a number with no exponent and no needless zero. One that CheckNumber refuses stays as it is.
func Plain(n json.Number) string {
	if CheckNumber(n) != nil {
		return string(n)
	}
	mantissa, exponent := split(n)
	unsigned, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits, point := whole+fraction, len(whole)+exponent
	if point < 0 {
		digits, point = strings.Repeat("0", -point)+digits, 0
	}
	digits += strings.Repeat("0", max(0, point-len(digits)))
	text := strings.TrimLeft(digits[:point], "0")
	if text == "" {
		text = "0"
	}
	if fraction = strings.TrimRight(digits[point:], "0"); fraction != "" {
		text += "." + fraction
	}
	if negative && text != "0" {
		return "-" + text
	}
	return text
}
