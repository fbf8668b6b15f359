package claude

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/jsonfile"
	"github.com/ruletrace/ruletrace/profiles/internal/tilde"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// config is what the settings and the environment come to. A nil setting is not set.
type config struct {
	layers   []*layer // weakest first
	excludes []exclude
	denials  []*denial
	mode     agentsMode
	modeFrom *setting
	// allOff loads nothing at all, and readsOff nothing after the launch.
	allOff, readsOff *setting
	// approved says that the user lets this project import from outside the launch folder.
	approved bool
	// workDirs are the folders in which a read can add anything, as spelled and by their real paths.
	workDirs []string
}

// configure reports whether Claude Code would start.
func (c *client) configure(r *tracer.Recorder) bool {
	if !c.readLayers(r) {
		return false
	}
	c.allOff = cmp.Or(c.switchedOn("CLAUDE_CODE_DISABLE_CLAUDE_MDS"), c.switchedOn("CLAUDE_CODE_SAFE_MODE"), c.switchedOn("CLAUDE_CODE_SIMPLE"))
	c.readsOff = c.switchedOn("CLAUDE_CODE_DISABLE_ATTACHMENTS")
	c.chooseMode()
	c.gatherExcludes(r)
	state := c.projectState(r)
	c.approved = state.Get("hasClaudeMdExternalIncludesApproved").Is(true)
	c.gatherWorkDirs(state.Get("hasTrustDialogAccepted").Is(true), r)
	c.gatherDenials(r)
	return true
}

type settingsFile struct {
	path   string
	origin origin
}

func (c *client) settingsFiles() []settingsFile {
	const shared, local = "settings.json", "settings.local.json"
	var files []settingsFile
	if c.userDir != "" {
		files = append(files, settingsFile{path.Join(c.userDir, shared), fromUser})
	}
	files = append(files, settingsFile{path.Join(c.Cwd, dotClaude, shared), fromProject}, settingsFile{path.Join(c.Cwd, dotClaude, local), fromLocal})
	if c.projectKey != c.Cwd && c.Sees(c.projectKey) {
		files = append(files, settingsFile{path.Join(c.projectKey, dotClaude, local), fromLocal})
	}
	if c.managedDir == "" {
		return files
	}
	files = append(files, settingsFile{path.Join(c.managedDir, "managed-settings.json"), fromManaged})
	dropIns := c.Visit(path.Join(c.managedDir, "managed-settings.d"))
	entries, _ := c.Files.List(dropIns) // most machines have no such folder
	for _, e := range entries {
		if strings.HasSuffix(e.Name, ".json") && !strings.HasPrefix(e.Name, ".") && e.Kind != snapshot.Directory {
			files = append(files, settingsFile{path.Join(dropIns.Path, e.Name), fromManaged})
		}
	}
	return files
}

func (c *client) readLayers(r *tracer.Recorder) (starts bool) {
	previous := ""
	for _, file := range c.settingsFiles() {
		// Launched in the home folder, the user's settings are the project's too.
		if file.path == previous {
			continue
		}
		previous = file.path
		d, value, ok := c.readJSON(file.path)
		switch {
		case d.Status == tracer.ParseError && file.origin == fromManaged:
			d.Reason += " It does not start with damaged managed settings."
			r.Refuse(d)
			return false
		case !ok:
			r.Add(d)
		case value.Type == jsonfile.Object:
			l := &layer{Value: value, file: d, origin: file.origin}
			l.checkTypes(r)
			l.reportIdle(r)
			c.layers = append(c.layers, l)
		}
	}
	return true
}

// strongest finds the layer that has the last word on a key.
func (c *client) strongest(keys ...string) *setting {
	for _, l := range slices.Backward(c.layers) {
		if v := l.Get(keys...); v.Type != jsonfile.None {
			return l.setting(keys[len(keys)-1], v)
		}
	}
	return nil
}

// variable prefers the env block of the settings to the environment.
func (c *client) variable(name string) *setting {
	return cmp.Or(c.strongest(keyEnv, name), &setting{name: name, value: c.Getenv(name)})
}

func (s *setting) isOneOf(values ...string) bool {
	return slices.Contains(values, strings.ToLower(strings.TrimSpace(s.value)))
}

func (c *client) switchedOn(name string) *setting {
	if v := c.variable(name); v.isOneOf("1", "true", "yes", "on") {
		return v
	}
	return nil
}

// projectState is what the user has answered about this project in earlier sessions.
func (c *client) projectState(r *tracer.Recorder) jsonfile.Value {
	if c.stateFile == "" {
		return jsonfile.Value{}
	}
	d, state, ok := c.readJSON(c.stateFile)
	if !ok {
		r.Add(d.Under(ruleImportOutside))
	}
	for _, project := range slices.Backward(state.Get("projects").Items) {
		if snapshot.FromOS(project.Key) == c.projectKey {
			return project
		}
	}
	return jsonfile.Value{}
}

// maxWorkDirs is a limit of ours: each of these folders gets a copy of the deny rules.
const maxWorkDirs = 200

func (c *client) gatherWorkDirs(trusted bool, r *tracer.Recorder) {
	add := func(dir string) {
		for _, form := range []string{dir, c.Files.Stat(dir).Real} {
			if !slices.Contains(c.workDirs, form) {
				c.workDirs = append(c.workDirs, form)
			}
		}
	}
	add(c.SpelledCwd())
	for _, dir := range c.AddDirs {
		add(dir)
	}
	for _, l := range c.layers {
		if l.origin == fromProject && !trusted {
			continue
		}
		for _, dir := range l.Get(keyPermissions, keyMoreDirs).Strings() {
			if len(c.workDirs) >= maxWorkDirs {
				r.Add(l.file.Under(ruleAddedFolders).OverOurLimit("there are over %d added folders", maxWorkDirs))
				break
			}
			add(tilde.Join(c.Home, c.Cwd, dir.Text))
		}
	}
}
