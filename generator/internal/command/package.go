package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/runtimecopy"
	"github.com/mcpgen/mcpgen/generator/internal/ship"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/output"
)

// packaging is what the flags of package say.
type packaging struct {
	project   projectFlags
	release   ship.Release
	platforms []string
	main, out string
}

func packageCommand() *cobra.Command {
	var p packaging
	command := &cobra.Command{
		Use: "package", Short: "Build the server for other machines: archives, Claude Desktop bundles and manifests", Args: cobra.NoArgs, RunE: p.run,
		Example: "  mcpgen package\n  mcpgen package --platform darwin/arm64,windows/amd64 --author Acme",
	}
	p.project.addFile(command)
	flags := command.Flags()
	flags.StringSliceVar(&p.platforms, "platform", ship.DefaultPlatforms, "the `platforms` to build for; host is this machine's")
	flags.StringVar(&p.out, "out", "", "the `folder` to write to (default: dist, in the project)")
	flags.StringVar(&p.main, "main", "", "the `folder` of the server's main package (default: cmd/NAME-mcp, in the project)")
	flags.StringVar(&p.release.Author, "author", "", "the `name` that clients show as the author (default: NAME-mcp)")
	flags.StringVar(&p.release.RegistryName, "registry-name", "", "the server's `name` in the MCP registry, such as io.github.acme/shop-mcp")
	flags.StringVar(&p.release.DownloadURL, "download-url", "", "the `URL` of the folder that you will publish the files in")
	flags.StringVar(&p.release.HostedURL, "hosted-url", "", "the `URL` at which you host the server, for server.json and a Cursor plugin")
	return command
}

func (p *packaging) run(command *cobra.Command, _ []string) (err error) {
	p.release.Platforms, err = ship.ParsePlatforms(p.platforms)
	if err != nil {
		return err
	}
	loaded, err := p.project.load()
	if err != nil {
		return err
	}
	// The manifests come from the documents, so the program must too.
	stale, err := loaded.Changes()
	if err != nil {
		return err
	}
	if len(stale) > 0 {
		return finding("%s; run mcpgen generate", stale[0])
	}
	canPublish := p.release.RegistryName != "" && p.release.DownloadURL != ""
	if err := p.complete(loaded); err != nil {
		return err
	}
	files, err := p.release.Files(command.Context(), func(ctx context.Context, platform ship.Platform) ([]byte, error) {
		defer progress("Building for " + platform.String())()
		return ship.Compile(ctx, p.main, platform)
	})
	if err != nil {
		return err
	}
	changes, err := output.Plan(p.out, files)
	if err == nil {
		err = output.Apply(changes)
	}
	if err != nil {
		return err
	}
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		paths = append(paths, filepath.Join(p.out, name))
	}
	text := wrote(paths)
	if !canPublish {
		text += "\nserver.json is a draft. To publish it in the MCP registry, give --registry-name and --download-url.\n"
	}
	_, err = fmt.Fprint(command.OutOrStdout(), text)
	return err
}

// complete takes from the project what the flags leave open.
func (p *packaging) complete(loaded *project.Project) (err error) {
	c, r := loaded.Config, &p.release
	r.Catalog = &loaded.Surface.Catalog
	name := r.Catalog.Command()
	r.Author, r.RegistryName = cmp.Or(r.Author, name), cmp.Or(r.RegistryName, "local/"+name)
	p.out, p.main = cmp.Or(p.out, c.Path("dist")), cmp.Or(p.main, c.Path(filepath.Join("cmd", name)))
	if holdsOtherOutput(p.out) {
		return fmt.Errorf("%s holds generated code; choose another folder with --out", source.Display(p.out))
	}
	if info, err := os.Stat(p.main); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder; name the server's main package with --main", source.Display(p.main))
	}
	dir, err := filepath.Abs(p.main)
	if err != nil {
		return err
	}
	r.License, err = os.ReadFile(filepath.Join(runtimecopy.ModuleRoot(dir), "LICENSE"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// holdsOtherOutput reports whether mcpgen has written anything but a release to a folder. A release would take its place.
func holdsOtherOutput(dir string) bool {
	if _, err := os.Stat(filepath.Join(dir, ship.ChecksumFile)); err == nil {
		return false
	}
	removals, _ := output.Plan(dir, nil) // the plan for the release reports a folder that cannot be read
	return slices.ContainsFunc(removals, func(c output.Change) bool { return c.New == nil })
}
