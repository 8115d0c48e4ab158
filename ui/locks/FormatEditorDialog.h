#pragma once

#include <QDialog>
#include <QJsonObject>
#include <QTimer>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace lockscope {

class Banner;
class ReadOnlyTable;
class FormatPreview;
class Session;
struct KeyReadResult;

/// Generates a format file from one key, and previews its matches before saving it. The JSON text is the only state;
/// the form is a view of its common fields. Deletes itself when closed.
class FormatEditorDialog : public QDialog {
    Q_OBJECT

public:
    FormatEditorDialog(Session& session, const QByteArray& key, QWidget* parent);

    void accept() override;

private:
    QWidget* createForm();
    void addField(const QString& name, const QString& label, const QString& placeholder);
    QJsonObject getDraft() const;
    void setDraft(const QJsonObject& definition);
    void readEnteredKey();
    void createDraftFromKey(const KeyReadResult& readResult);
    void onJsonChanged();
    void startPreview();
    void showPreview();

    Session& m_session;
    QLineEdit* m_keyEdit;
    QLabel* m_valueLabel;
    QFormLayout* m_form = nullptr;
    QComboBox* m_releaseComboBox;
    QMap<QString, QLineEdit*> m_fieldEdits; ///< Keyed by JSON field name.
    QPlainTextEdit* m_jsonEdit;
    Banner* m_statusBanner;
    ReadOnlyTable* m_matchTable;
    QComboBox* m_directoryComboBox;
    QPushButton* m_saveButton = nullptr;
    QObject* m_readContext = nullptr;
    FormatPreview* m_preview = nullptr;
    QTimer m_keyDebounceTimer;
    QTimer m_jsonDebounceTimer;
};

} // namespace lockscope
