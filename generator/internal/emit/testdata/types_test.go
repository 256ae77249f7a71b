package shop

import (
	"encoding/json"
	"testing"
)

func TestAnInlineEnumMixesWithStrings(t *testing.T) {
	reason := "fraud"
	args := CreateRefundArgs{Reason: new("fraud"), ReasonFraud: &CreateRefundArgsReasonFraud{}, Either: json.RawMessage("1")}
	var typed CreateRefundArgsReason = CreateRefundArgsReasonFraud2
	if *args.Reason != reason || typed != reason || CreateRefundArgsReasonDuplicate != "duplicate" {
		t.Error(typed)
	}
}

func TestAUnionHoldsOneMember(t *testing.T) {
	to, err := NewDestinationCard(Card{Number: "4242"})
	if err != nil || to.Kind != "card" || string(to.Number) != `"4242"` {
		t.Fatal(to, err)
	}
	if card, ok := to.AsCard(); !ok || card.Number != "4242" {
		t.Error(card, ok)
	}
	if _, ok := to.AsBank(); ok {
		t.Error("a card is a bank")
	}
	to, err = NewDestinationBank(DestinationBank{Kind: "giro", Number: 1<<53 + 1})
	if bank, ok := to.AsBank(); err != nil || !ok || bank != (DestinationBank{"giro", 1<<53 + 1}) {
		t.Error(bank, ok, err)
	}
	if _, err := NewDestinationBank(DestinationBank{Kind: "card"}); err == nil {
		t.Error("a bank took a card's tag")
	}
	if _, ok := (CreateRefundArgs{}).To.AsCard(); ok {
		t.Error("an absent union is a card")
	}
}

func TestADiscriminatorNamesMembers(t *testing.T) {
	person, _ := NewPayerPerson(Person{})
	firm, _ := NewPayerCompany(Firm{Vat: new("1")})
	if got, ok := firm.AsCompany(); !ok || *got.Vat != "1" || firm.Type != "company" || person.Type != "Person" {
		t.Error(person, firm)
	}
}

func TestARequiredResultFieldIsNoPointer(t *testing.T) {
	order, _ := json.Marshal(Order{ID: "", Note: &Note{ID: "n"}})
	request, _ := json.Marshal(Note{Text: "t"})
	if string(order) != `{"id":"","currency":"","note":{"id":"n","text":""}}` || string(request) != `{"text":"t"}` {
		t.Errorf("%s %s", order, request)
	}
}
