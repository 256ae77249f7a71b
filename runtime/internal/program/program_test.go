package program

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/fault"
)

func TestOptionalPartsDoNotImportTheCommandLine(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", "../../oauth", "../../jwt", "../../telemetry", "../../ledger/postgres").Output()
	if err != nil || !strings.Contains(string(imports), "/runtime/internal/program\n") {
		t.Fatalf("%v: %s", err, imports)
	}
	for _, name := range []string{"spf13/cobra", "/runtime/cli", "/internal/command", "/internal/instance", "/internal/web"} {
		if strings.Contains(string(imports), name+"\n") {
			t.Errorf("one of them imports %s", name)
		}
	}
}

func TestOnlyAnUnreachableAPIIsUnavailable(t *testing.T) {
	for failure, want := range map[*fault.Error]int{
		{Code: fault.UpstreamError, Retryable: true}:              ExitUnavailable,
		{Code: fault.UpstreamError, Retryable: true, Status: 503}: ExitContract,
		{Code: fault.ContractViolation}:                           ExitContract,
	} {
		if exit, ok := errors.AsType[*ExitError](BackendFailure(failure)); !ok || exit.Code != want || !errors.Is(exit, failure) {
			t.Errorf("%+v: got %+v, want code %d", *failure, exit, want)
		}
	}
}
