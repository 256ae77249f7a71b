package sheet

import (
	"encoding/json"
	"math/big"
	"strings"

	"golang.org/x/text/currency"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// decimals lists the currencies that ISO 4217 does not divide into hundredths.
// The rounding in x/text is that of everyday prices, which differs for several.
var decimals = map[int]string{
	0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
	3: "BHD IQD JOD KWD LYD OMR TND",
	4: "CLF UYW",
}

func decimalsOf(code string) (places int, known bool) {
	if _, err := currency.ParseISO(code); err != nil {
		return 0, false
	}
	for places, codes := range decimals {
		if strings.Contains(codes, code) {
			return places, true
		}
	}
	return 2, true
}

// wordMoney never rounds, and never guesses a unit. It reports whether it converted from minor units.
func wordMoney(text, code string, units catalog.Units) (worded string, converted bool) {
	amount, isNumber := numberIn(text)
	code = strings.ToUpper(strings.TrimSpace(code))
	places, known := decimalsOf(code)
	switch {
	case !isNumber:
		return text, false
	case units == catalog.UnitsMinor && !known:
		return strings.TrimSpace(value.Plain(json.Number(text)) + " minor units " + code), false
	case units == "" && amount.IsInt() && code != "":
		return value.Plain(json.Number(text)) + " (" + code + ", in the API's own unit)", false
	case units == catalog.UnitsMinor:
		amount.Quo(amount, new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)))
	}
	exact, _ := amount.FloatPrec()
	return strings.TrimSpace(amount.FloatString(max(places, exact)) + " " + code), units == catalog.UnitsMinor && places > 0
}

// numberIn takes no exponent, since many APIs would read the string "500e-2" as 500.
func numberIn(text string) (*big.Rat, bool) {
	if decoded, _ := value.Decode([]byte(text)); decoded != json.Number(text) || strings.ContainsAny(text, "eE") {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}
