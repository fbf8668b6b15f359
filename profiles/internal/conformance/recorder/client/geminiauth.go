package client

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tailscale/hujson"
)

// SelectGeminiAuth adds the sign-in method to the user settings under home, the only place that
// Gemini CLI takes it from. The rest of the file stays as the case wrote it, comments included.
func SelectGeminiAuth(home string) error {
	file := filepath.Join(home, ".gemini", "settings.json")
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte("{}"), os.MkdirAll(filepath.Dir(file), 0o755)
	}
	if err != nil {
		return err
	}
	settings, err := hujson.Parse(data)
	if err == nil {
		const auth = `{"selectedType": "gemini-api-key"}`
		addition := `"/security/auth", "value": ` + auth
		if settings.Find("/security") == nil {
			addition = `"/security", "value": {"auth": ` + auth + `}`
		}
		err = settings.Patch([]byte(`[{"op": "add", "path": ` + addition + `}]`))
	}
	if err != nil {
		return fmt.Errorf("%s must be a JSON object, so that the sign-in method can be added: %w", file, err)
	}
	return os.WriteFile(file, settings.Pack(), 0o644)
}
